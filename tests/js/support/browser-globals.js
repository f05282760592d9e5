// The few browser globals that the shim's logic reads and Node lacks. Import this before the code under test.
Object.defineProperty(globalThis, "navigator", { value: { language: "en" }, configurable: true });
globalThis.isSecureContext = true;
globalThis.document = { hidden: false };
globalThis.addEventListener = () => {};
