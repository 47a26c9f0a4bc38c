/** All that keeps a page from reaching anything but the method table. */
import { rendererFolder } from '#core/install';
import { CALL_CHANNEL, CONTENT_POLICY } from '#shared/api/doors';
import { app, ipcMain, protocol, session, type Session } from 'electron';
import { getMimeType } from 'hono/utils/mime';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';

const SCHEME = 'halfpoint';
export const APP_URL = `${SCHEME}://app/`;

/** Must run before the app is ready. */
export function restrictPages(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true } },
  ]);
  app.on('web-contents-created', (_, contents) => {
    contents.on('will-navigate', (event) => event.preventDefault());
    contents.on('will-attach-webview', (event) => event.preventDefault());
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
  });
}

export function restrictSession(pages: Session): void {
  pages.setPermissionRequestHandler((_contents, _permission, allow) => allow(false));
  pages.setPermissionCheckHandler(() => false);
  // The spellchecker downloads dictionaries.
  pages.setSpellCheckerEnabled(false);
  pages.setSpellCheckerLanguages([]);
}

export function servePages(): void {
  restrictSession(session.defaultSession);
  protocol.handle(SCHEME, async ({ url }) => {
    // A parsed path has no `..` left, and it is not decoded, so it stays inside the folder.
    const { pathname } = new URL(url);
    const file = join(rendererFolder, pathname === '/' ? 'index.html' : pathname);
    const body = await readFile(file).catch(() => undefined);
    if (!body) return new Response(null, { status: 404 });
    const type = getMimeType(file) ?? 'application/octet-stream';
    return new Response(body, {
      headers: { 'content-type': type, 'content-security-policy': CONTENT_POLICY },
    });
  });
}

export function answerCalls(answer: (message: unknown) => Promise<unknown>): void {
  ipcMain.handle(CALL_CHANNEL, ({ senderFrame }, message) => {
    if (!senderFrame?.url.startsWith(APP_URL)) throw new Error('Refused: not the app’s own page.');
    return answer(message);
  });
}
