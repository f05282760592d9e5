// Replaces a Udonarium page's WebRTC connection with a WebSocket to the hub in peers.py.
// Only the transport changes: the lobby, the peer contexts and the synchronisation stay the host's own.
// peers.py calls this function with the hub's address before the page boots.
window.__testLink = (hubUrl) => {
  // The real transport is MessagePack, which carries bytes and turns undefined into null.
  const encode = (frame) =>
    JSON.stringify(frame, (_key, value) => {
      if (value instanceof ArrayBuffer) return { $buffer: new Uint8Array(value).toBase64() };
      if (value instanceof Uint8Array) return { $bytes: value.toBase64() };
      return value ?? null;
    });
  const decode = (text) =>
    JSON.parse(text, (_key, value) => {
      if (typeof value?.$buffer === "string") return Uint8Array.fromBase64(value.$buffer).buffer;
      if (typeof value?.$bytes === "string") return Uint8Array.fromBase64(value.$bytes);
      return value;
    });

  class Link {
    bandwidthUsage = 0;
    #others = new Map();
    #listings = [];
    #socket;
    #callback;
    #Context;
    #speaksIds;

    constructor(network, placeholder) {
      this.#callback = network.callback;
      this.#Context = placeholder.constructor;
      // Lily passes peer ids where the other hosts pass contexts.
      this.#speaksIds = "peerContext" in network;
      this.peer = placeholder;
    }

    get peerId() {
      return this.peer.peerId;
    }
    get peerIds() {
      return [...this.#others.keys()];
    }
    get peers() {
      return [...this.#others.values()];
    }
    get peerContext() {
      return this.peer;
    }
    get peerContexts() {
      return this.peers;
    }

    open(...args) {
      this.peer = this.#Context.create(...(args.length ? args : [this.#Context.generateId()]));
      // Inside Angular's zone every message would redraw the page and hide a redraw that the plugin forgot.
      Zone.root.run(() => {
        this.#socket = new WebSocket(hubUrl);
        this.#socket.onopen = () => this.#post({ type: "open", peerId: this.peerId, userId: this.peer.userId });
        this.#socket.onmessage = (event) => this.#receive(decode(event.data));
        this.#socket.onclose = () => this.close();
      });
    }

    close() {
      this.peer.isOpen = false;
      this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
      for (const peerId of this.peerIds) this.#forget(peerId);
      for (const resolve of this.#listings.splice(0)) resolve([]);
    }

    connect(peer) {
      const peerId = peer.peerId ?? peer;
      if (!this.peer.isOpen || peerId === this.peerId || this.#others.has(peerId)) return false;
      this.#post({ type: "connect", peerId });
      return true;
    }

    disconnect(peer) {
      const peerId = peer.peerId ?? peer;
      if (!this.#others.has(peerId)) return false;
      this.#post({ type: "disconnect", peerId });
      this.#forget(peerId);
      return true;
    }

    send(events, to) {
      if (this.#others.size) this.#post({ type: "data", to, events });
    }

    listAllPeers() {
      if (!this.peer.isOpen) return Promise.resolve([]);
      this.#post({ type: "list" });
      return new Promise((resolve) => this.#listings.push(resolve));
    }

    async listAllRooms() {
      const members = (await this.listAllPeers()).map((id) => this.#Context.parse(id)).filter((peer) => peer.isRoom);
      return [...Map.groupBy(members, (peer) => peer.roomId + peer.roomName).values()].map((peers) => ({
        id: peers[0].roomId,
        name: peers[0].roomName,
        hasPassword: peers[0].hasPassword,
        peers,
        filterByPassword: (password) => peers.filter((peer) => peer.verifyPassword(password)),
      }));
    }

    #receive(frame) {
      switch (frame.type) {
        case "opened":
          this.peer.isOpen = true;
          return this.#tell("onOpen", this.peer);
        case "listed":
          return this.#listings.shift()(frame.peerIds);
        case "connected": {
          const peer = Object.assign(this.#Context.parse(frame.peerId), { userId: frame.userId, isOpen: true });
          peer.session.health = 1;
          this.#others.set(peer.peerId, peer);
          return this.#tell("onConnect", peer);
        }
        case "refused":
          return this.#tell("onDisconnect", this.#Context.parse(frame.peerId));
        case "disconnected":
          return this.#forget(frame.peerId);
        case "data":
          return this.#tell("onData", this.#others.get(frame.from) ?? this.#Context.parse(frame.from), frame.events);
      }
    }

    #forget(peerId) {
      const peer = this.#others.get(peerId);
      if (this.#others.delete(peerId)) this.#tell("onDisconnect", peer);
    }

    #tell(name, peer, ...rest) {
      this.#callback[name]?.(this.#speaksIds ? peer.peerId : peer, ...rest);
    }

    #post(frame) {
      if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(encode(frame));
    }
  }

  // No module exports the Network singleton, but its constructor assigns this field.
  Object.defineProperty(Object.prototype, "callbackUnload", {
    configurable: true,
    set(value) {
      delete Object.prototype.callbackUnload;
      this.callbackUnload = value;
      const placeholder = this.peer ?? this.peerContext;
      this.dynamicImport = async () => Link;
      this.initializeConnection = () => new Link(this, placeholder);
      window.__testNetwork = this;
    },
  });
};
