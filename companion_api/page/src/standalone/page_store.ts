// The pages of the SQLite file in IndexedDB. A version number detects a save by another tab.
import { type DBSchema, type IDBPDatabase, openDB } from "idb";

interface Schema extends DBSchema {
  pages: { key: number; value: Uint8Array };
  state: { key: "version"; value: number };
}

export class PageStore {
  private connection?: Promise<IDBPDatabase<Schema>>;
  private version = 0;
  private readonly name: string;
  private readonly channel: BroadcastChannel;

  constructor(name: string, onForeignSave: () => void) {
    this.name = name;
    this.channel = new BroadcastChannel(name);
    this.channel.onmessage = onForeignSave;
  }

  async loadFile(): Promise<Uint8Array> {
    const transaction = await this.beginTransaction("readonly");
    const [pages, version] = await Promise.all([
      transaction.objectStore("pages").getAll(),
      transaction.objectStore("state").get("version"),
    ]);
    this.version = version ?? 0;
    const pageBytes = pages[0]?.length ?? 0;
    const file = new Uint8Array(pages.length * pageBytes);
    for (const [index, page] of pages.entries()) file.set(page, index * pageBytes);
    return file;
  }

  async isStale(): Promise<boolean> {
    const transaction = await this.beginTransaction("readonly");
    return ((await transaction.objectStore("state").get("version")) ?? 0) !== this.version;
  }

  /** Resolves to true when the pages are on disk, or to false, with nothing saved, if another tab saved first. */
  async savePages(pages: [number, Uint8Array][], pageCount: number): Promise<boolean> {
    const transaction = await this.beginTransaction("readwrite");
    const [pageStore, stateStore] = [transaction.objectStore("pages"), transaction.objectStore("state")];
    if (((await stateStore.get("version")) ?? 0) !== this.version) return false;
    const requests = Promise.all([
      transaction.done,
      ...pages.map(([index, page]) => pageStore.put(page, index)),
      pageStore.delete(IDBKeyRange.lowerBound(pageCount)),
      stateStore.put(this.version + 1, "version"),
    ]);
    // Pyodide raises only a real Error in Python, and IndexedDB rejects with a DOMException.
    await requests.catch(() => Promise.reject(new Error(transaction.error?.name ?? "AbortError")));
    this.version += 1;
    this.channel.postMessage(null);
    return true;
  }

  private async beginTransaction<Mode extends IDBTransactionMode>(mode: Mode) {
    this.connection ??= openDB<Schema>(this.name, 1, {
      upgrade(database) {
        database.createObjectStore("pages");
        database.createObjectStore("state");
      },
      // Safari closes the connection of a page that has been in the background.
      terminated: () => {
        this.connection = undefined;
      },
    });
    return (await this.connection).transaction(["pages", "state"], mode, { durability: "strict" });
  }
}
