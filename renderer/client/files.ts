import type { FileReply } from '#shared/api/fields';
import { toUint8Array } from 'js-base64';

/** Files that the user chose or dropped, as methods take them. */
export const fileInputs = (files: Iterable<File>) =>
  Promise.all(
    [...files].map(async (file) => ({
      name: file.name,
      bytes: new Uint8Array(await file.arrayBuffer()),
    })),
  );

/** The desktop app asks where with its native dialog; a browser downloads it. */
export function saveFile(file: FileReply): void {
  const content = 'text' in file ? file.text : new Uint8Array(toUint8Array(file.base64));
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: file.name }).click();
  URL.revokeObjectURL(href);
}
