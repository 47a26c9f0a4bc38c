/** The desktop app: one window onto the core. */
import { OWNER } from '#core/context';
import { answer, dispatch } from '#core/dispatch';
import { installedHost } from '#core/install';
import { Workspace } from '#core/workspace';
import { NOTICE_CHANNEL } from '#shared/api/doors';
import { app, type BrowserWindow } from 'electron';
import { setMenu } from './menu';
import { answerCalls, restrictPages, servePages } from './security';
import { chooseFolder, openWindow } from './window';

const host = installedHost(app.getPath('documents'));
let window: BrowserWindow | undefined;

const workspace = new Workspace({
  ...host,
  chooseFolder: (purpose) => chooseFolder(window!, purpose, host.projectsFolder),
});

async function updateMenu(): Promise<void> {
  const recent = await workspace.recent!.list();
  setMenu(recent, !!workspace.project, (command) => workspace.notify({ type: 'menu', command }));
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
  app.on('second-instance', () => window?.show());
  app.on('window-all-closed', () => app.quit());
  app.once('will-quit', (event) => {
    event.preventDefault();
    void workspace.close().finally(() => app.exit());
  });
  void start();
} else {
  app.quit();
}
