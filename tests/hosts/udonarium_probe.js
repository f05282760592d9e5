// Reads Udonarium's state for the tests. It runs before the host boots.
const host = {
  owners: () => [...host.bus.listenerMap.values()].flatMap((listeners) => [...listeners].map((each) => each.key)),
  view: () => host.owners().find((owner) => owner?.gridCanvas && owner.gameTable),
  all: (alias) => [...host.store.identifierMap.values()].filter((each) => each.aliasName === alias),
  tokens: (place) => host.all("character").filter((token) => !place || token.location.name === place),
  find: (name, index, place) => host.tokens(place).filter((t) => t.name === name || t.identifier === name)[index],
  me: () => host.all("PeerCursor").find((cursor) => cursor.isMine),
  // Lily has a second, invisible movable for each token.
  movable: (id) =>
    host
      .owners()
      .find(
        (owner) =>
          owner?.snapToGrid && owner.tabletopObject?.identifier === id && owner.nativeElement.matches(".component"),
      ),
  centre(id) {
    const { location, size } = host.store.get(id);
    return [location.x / 50 + size / 2, location.y / 50 + size / 2];
  },
  // The pixel that shows a spot: on top of a platform or a slope that rises to the north, if one is there.
  screen([x, y]) {
    const table = document.getElementById("app-game-table");
    const heights = host.view().terrains.map(({ name, location, width, depth, height, posZ, isSlope }) => {
      const [across, down] = [(x - location.x / 50) / width, (y - location.y / 50) / depth];
      const isThere = ["台", "坂"].includes(name) && [across, down].every((share) => share > 0 && share < 1);
      return isThere ? posZ + 50 * height * (isSlope ? 1 - down : 1) : 0;
    });
    const spot = { x: x * 50, y: y * 50, z: Math.max(0, ...heights) };
    const point = host.view().coordinateService.convertToGlobal(spot, table);
    return [point.x, point.y];
  },
  still: (element) =>
    element
      .getAnimations({ subtree: true })
      .every((animation) => animation.playState !== "running" || animation.effect.getTiming().iterations === Infinity),
  atRest(id) {
    const movable = host.movable(id),
      { location } = host.store.get(id);
    return (
      movable?.input?.onStart &&
      host.still(movable.nativeElement) &&
      Math.abs(movable.posX - location.x) < 1 &&
      Math.abs(movable.posY - location.y) < 1
    );
  },
  hits(id, x, y) {
    const element = document.elementFromPoint(x, y);
    return host.movable(id).nativeElement.contains(element) && !element.closest(".rotate-grab, .roll-grab");
  },
  // The pixel nearest to the token's foot that hits it, if possible with a margin.
  grabPoint(id) {
    const root = host.movable(id).nativeElement;
    const boxes = [root, ...root.querySelectorAll("img")].map((element) => element.getBoundingClientRect());
    const foot = [boxes[0].x + boxes[0].width / 2, boxes[0].y + boxes[0].height / 2];
    const points = [];
    for (const box of boxes)
      for (let x = Math.ceil(box.left); x < box.right; x += 2)
        for (let y = Math.ceil(box.top); y < box.bottom; y += 2) points.push([x, y]);
    const away = ([x, y]) => Math.hypot(x - foot[0], y - foot[1]);
    const hit = points
      .sort((a, b) => away(a) - away(b))
      .values()
      .filter(([x, y]) => host.hits(id, x, y));
    let nearest;
    for (const [x, y] of hit) {
      if (
        [
          [-2, 0],
          [2, 0],
          [0, -2],
          [0, 2],
        ].every(([dx, dy]) => host.hits(id, x + dx, y + dy))
      )
        return [x, y];
      nearest ??= [x, y];
    }
    return nearest;
  },
  // Adds objects that the host lists and sends like any others.
  addFiller(count) {
    const DataElement = host.all("data")[0].constructor;
    for (let index = 0; index < count; index++) DataElement.create("filler", index);
  },
  // No pixel hits a token that lies right under another, so the others let this one click through.
  uncover(id) {
    const own = host.movable(id).nativeElement.closest("game-character");
    const others = [...document.querySelectorAll("game-character")].filter((each) => each !== own);
    const setClickThrough = (on) => {
      for (const each of others) each.classList.toggle("test-click-through", on);
    };
    setClickThrough(true);
    addEventListener("mouseup", () => setClickThrough(false), { capture: true, once: true });
  },
};
window.__testHost = host;

// The singletons are not exported, but their constructors assign these fields.
for (const [field, name] of [
  ["identifierMap", "store"],
  ["listenerMap", "bus"],
]) {
  Object.defineProperty(Object.prototype, field, {
    configurable: true,
    set(value) {
      delete Object.prototype[field];
      this[field] = value;
      host[name] = this;
    },
  });
}
