// Applies the operations of `patches(append=True)`: add, replace and append.

// Objects have no prototype, so a key such as "__proto__" or "constructor" is only a key.
function withoutPrototype(_key, value) {
  const isObject = typeof value === "object" && value !== null && !Array.isArray(value);
  return isObject ? Object.assign(Object.create(null), value) : value;
}

/** Changes `root` by the operations in the JSON text `patch`, and returns the new root. */
export function applyPatch(root, patch) {
  const holder = { "": root }; // a pointer's first, empty step names the root
  for (const { op, path, value } of JSON.parse(patch, withoutPrototype)) {
    const keys = path.split("/").map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
    const last = keys.pop();
    const parent = keys.reduce((container, key) => container[key], holder);
    // Arrays only grow at the end, so adding to one is an assignment too.
    parent[last] = op === "append" ? parent[last] + value : value;
  }
  return holder[""];
}
