// Loads the uploaded pictures of a game's cards. An `img` element cannot send the key that their route needs.
import { useEffect, useState } from "preact/hooks";
import { fetchFile } from "../../api/client.ts";

type Deck = Record<string, { photo: string; photoUrl?: string }>;

/** Returns `decks` with a `photoUrl` on each card whose picture has loaded. A deleted picture is skipped. */
export function usePhotos(tableId: string, decks?: Deck[]) {
  const [urls, setUrls] = useState<Record<string, string>>({});
  const photos = [...new Set(decks?.flatMap((deck) => Object.values(deck).map((card) => card.photo)))].filter(Boolean);
  useEffect(() => {
    const createdUrls: string[] = [];
    const controller = new AbortController();
    async function loadPhotos() {
      for (const photo of photos) {
        const path = `/zones/${tableId}/pictures/${photo}`;
        const file = await fetchFile(path, { signal: controller.signal }).catch(() => null);
        if (!file) continue;
        const url = URL.createObjectURL(file);
        createdUrls.push(url);
        setUrls((loadedUrls) => ({ ...loadedUrls, [photo]: url }));
      }
    }
    loadPhotos();
    return () => {
      controller.abort();
      for (const url of createdUrls) URL.revokeObjectURL(url);
    };
  }, [tableId, photos.join()]);
  return decks?.map((deck) =>
    Object.fromEntries(Object.entries(deck).map(([id, card]) => [id, { ...card, photoUrl: urls[card.photo] }])),
  );
}
