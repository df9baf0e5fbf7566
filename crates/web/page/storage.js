// The card's changed files, in IndexedDB. Each page address has a database of its own.

/** @import { Bytes, Change } from "./protocol.js" */
/** @typedef {{ path: string, kind: Change["kind"], contents: Bytes }} StoredChange */

const STORE_NAME = "changes";

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function waitForResult(request) {
  return new Promise((resolve, reject) => {
    request.addEventListener("success", () => resolve(request.result));
    request.addEventListener("error", () => reject(request.error));
  });
}

async function openDatabase() {
  const request = indexedDB.open(`mmbasic ${location.pathname.replace(/index\.html$/, "")}`);
  request.addEventListener("upgradeneeded", () => request.result.createObjectStore(STORE_NAME, { keyPath: "path" }));
  return waitForResult(request);
}

/** Each method rejects if the browser refuses storage, or if its quota is exhausted. */
export class CardStorage {
  #database = openDatabase();

  /** Returns every stored change, and the files' contents in the same order. */
  async load() {
    const store = (await this.#database).transaction(STORE_NAME).objectStore(STORE_NAME);
    /** @type {StoredChange[]} */
    const records = await waitForResult(store.getAll());
    const changes = records.map(({ path, kind, contents }) => ({ path, kind, size: contents.length }));
    const payload = await new Blob(records.map(({ contents }) => contents)).arrayBuffer();
    return { changes, payload: new Uint8Array(payload) };
  }

  /** Stores `changes` atomically. @param {Change[]} changes @param {Bytes} payload */
  save(changes, payload) {
    return this.#update((store) => {
      let offset = 0;
      for (const { path, kind, size } of changes) {
        if (kind === "removed") store.delete(path);
        else store.put({ path, kind, contents: payload.slice(offset, offset + size) });
        offset += size;
      }
    });
  }

  clear() {
    return this.#update((store) => store.clear());
  }

  /** @param {(store: IDBObjectStore) => void} modify */
  async #update(modify) {
    const transaction = (await this.#database).transaction(STORE_NAME, "readwrite");
    modify(transaction.objectStore(STORE_NAME));
    transaction.commit();
    await new Promise((resolve, reject) => {
      transaction.addEventListener("complete", resolve);
      transaction.addEventListener("abort", () => reject(transaction.error));
    });
  }
}
