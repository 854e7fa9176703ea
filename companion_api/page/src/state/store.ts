import { useLayoutEffect, useState } from "preact/hooks";

export interface Store<Value> {
  get(): Value;
  set(value: Value): void;
  /** Hook: returns the value, and renders the component again whenever it is set. */
  use(): Value;
}

export function createStore<Value>(value: Value): Store<Value> {
  const subscribers = new Set<(renderToken: object) => void>();
  return {
    get: () => value,
    set(newValue) {
      value = newValue;
      for (const subscriber of subscribers) subscriber({});
    },
    use() {
      const [, forceRender] = useState<object>();
      useLayoutEffect(() => {
        subscribers.add(forceRender);
        return () => void subscribers.delete(forceRender);
      }, [subscribers]);
      return value;
    },
  };
}

/** Returns a store backed by `localStorage`. If storage is blocked or full, the value lasts until a reload. */
export function createPersistentStore<Value>(storageKey: string, defaultValue: Value): Store<Value> {
  let storedValue: Value | null = null;
  try {
    storedValue = JSON.parse(localStorage.getItem(storageKey) ?? "null");
  } catch {}
  const store = createStore(storedValue ?? defaultValue);
  return {
    ...store,
    set(newValue) {
      try {
        if (newValue === null) localStorage.removeItem(storageKey);
        else localStorage.setItem(storageKey, JSON.stringify(newValue));
      } catch {}
      store.set(newValue);
    },
  };
}
