// A string in localStorage, which other tabs share. If storage is blocked or full, the string is
// held only in memory.

function readItem(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

export class StoredText {
  #key;
  #lastStoredText; // The stored value when this tab last read or wrote it.

  constructor(key) {
    this.#key = key;
    this.text = this.#lastStoredText = readItem(key);
  }

  /** Loads any value that another tab has saved into `text`, and returns whether there was one. */
  reloadIfChanged() {
    const storedText = readItem(this.#key);
    if (storedText === null || storedText === this.#lastStoredText) return false;
    this.text = this.#lastStoredText = storedText;
    return true;
  }

  /** Sets `text`, and returns whether it was also written to localStorage. */
  save(text) {
    this.text = text;
    try {
      localStorage.setItem(this.#key, text);
      this.#lastStoredText = text;
      return true;
    } catch {
      return false;
    }
  }
}
