/** The desktop app: one window onto the core. */
import { OWNER } from '#core/context';
import { answer, dispatch } from '#core/dispatch';
import { installedHost } from '#core/install';
import { Workspace } from '#core/workspace';
import { NOTICE_CHANNEL } from '#shared/api/doors';
import type { MenuCommand } from '#shared/api/protocol';
import { app, type BrowserWindow } from 'electron';
import { once } from 'node:events';
import { setMenu } from './menu';
import { choosePacket, packetAmong, showPacket } from './packets';
import { answerCalls, restrictPages, servePages } from './security';
import { joinedTeams } from './teams';
import { chooseFolder, openWindow } from './window';

const host = installedHost(app.getPath('documents'));
let window: BrowserWindow | undefined;

const workspace = new Workspace({
  ...host,
  chooseFolder: (purpose) => chooseFolder(window!, purpose, host.projectsFolder),
  teamServer: () => import('../server/teamServer'),
  teams: joinedTeams(host.settingsFolder!, makeWayFor),
});

/** With no project of its own, the first window would only be in the way of a team's. */
function makeWayFor(teamWindow: BrowserWindow): void {
  if (!workspace.project) window?.hide();
  teamWindow.once('closed', showWindow);
}

function showWindow(): void {
  if (window && !window.isDestroyed()) window.show();
}

function send(command: MenuCommand): void {
  showWindow();
  workspace.notify({ type: 'menu', command });
}

const pageLoaded = once(app, 'browser-window-created').then(([, created]) =>
  once((created as BrowserWindow).webContents, 'did-finish-load'),
);

async function updateMenu(): Promise<void> {
  const recent = await workspace.recent!.list();
  setMenu(recent, !!workspace.project, send, () => choosePacket(window!).then(openPacket));
}

/** A packet that comes before the page is there waits for it. */
async function openPacket(path: string | undefined): Promise<void> {
  if (!path) return;
  await pageLoaded;
  await showPacket(path, send);
}

/** If the last project cannot be opened, the welcome screen lists it, and says why when asked. */
async function reopenLastProject(): Promise<void> {
  const [last] = await workspace.recent!.list();
  if (last)
    await dispatch(workspace, OWNER, 'projects.open', { folder: last.folder }).catch(() => {});
}

async function start(): Promise<void> {
  const reopened = reopenLastProject();
  await app.whenReady();
  servePages();
  answerCalls((message) => reopened.then(() => answer(workspace, message)));
  workspace.listeners.add((notice) => {
    if (window && !window.isDestroyed()) window.webContents.send(NOTICE_CHANNEL, notice);
    if (notice.type === 'project') void updateMenu();
  });
  await updateMenu();
  window = openWindow();
}

app.setPath('userData', host.settingsFolder!);
if (app.requestSingleInstanceLock()) {
  restrictPages();
  app.on('second-instance', (_, args, folder) => {
    window?.show();
    void openPacket(packetAmong(args, folder));
  });
  // macOS sends the file that was double-clicked; Windows and Linux put it on the command line.
  app.on('open-file', (event, path) => {
    event.preventDefault();
    void openPacket(path);
  });
  void openPacket(packetAmong(process.argv, process.cwd()));
  app.on('window-all-closed', () => app.quit());
  app.once('will-quit', (event) => {
    event.preventDefault();
    void workspace.close().finally(() => app.exit());
  });
  void start();
} else {
  app.quit();
}
