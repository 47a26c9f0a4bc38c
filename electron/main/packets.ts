/** Packets that reach the app by their path. The page opens them, once its own work is saved. */
import { onDisk } from '#core/storage/diskErrors';
import type { MenuCommand } from '#shared/api/protocol';
import { PACKET_EXTENSION, RETURN_EXTENSION } from '#shared/formats/extensions';
import { dialog, type BrowserWindow } from 'electron';
import { readFile } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import { extensionOf } from '#core/files/input';

/** A return counts too, so that whoever double-clicks one is told where to take it. */
export function packetAmong(args: readonly string[], folder: string): string | undefined {
  const path = args.find((arg) =>
    [PACKET_EXTENSION, RETURN_EXTENSION, 'zip'].includes(extensionOf(arg)),
  );
  return path && resolve(folder, path);
}

export async function choosePacket(window: BrowserWindow): Promise<string | undefined> {
  const { filePaths } = await dialog.showOpenDialog(window, {
    title: 'Open a packet',
    filters: [{ name: 'Halfpoint packets', extensions: [PACKET_EXTENSION, 'zip'] }],
    properties: ['openFile'],
  });
  return filePaths[0];
}

export async function showPacket(path: string, send: (command: MenuCommand) => void) {
  try {
    const bytes = await onDisk(`read ${path}`, () => readFile(path));
    send({ name: 'packet', file: { name: basename(path), bytes } });
  } catch (error) {
    dialog.showErrorBox('The packet cannot be opened', (error as Error).message);
  }
}
