// What a device remembers: `stored("name")` reads a JSON value, `store("name", value)` writes or, with null, forgets.
// Where the browser refuses storage, values last as long as the page.

const fallback = new Map();

export function stored(name, area = "localStorage") {
  try {
    return JSON.parse(window[area].getItem(`ctable ${name}`)) ?? fallback.get(area + name) ?? null;
  } catch {
    return fallback.get(area + name) ?? null;
  }
}

export function store(name, value, area = "localStorage") {
  try {
    if (value == null) window[area].removeItem(`ctable ${name}`);
    else window[area].setItem(`ctable ${name}`, JSON.stringify(value));
  } catch {
    fallback.set(area + name, value);
  }
}
