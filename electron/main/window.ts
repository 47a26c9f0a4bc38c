import { BrowserWindow, dialog, nativeTheme, type WebPreferences } from 'electron';
import { join } from 'node:path';
import { APP_URL } from './security';

export function newWindow(preferences: WebPreferences): BrowserWindow {
  const window = new BrowserWindow({
    width: 1400,
    height: 860,
    minWidth: 720,
    minHeight: 480,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#17181b' : '#fbfaf7',
    webPreferences: {
      ...preferences,
      contextIsolation: true,
      sandbox: true,
      spellcheck: false,
    },
  });
  // The page objects to closing while it holds work that could not be saved.
  window.webContents.on('will-prevent-unload', (event) => {
    const choice = dialog.showMessageBoxSync(window, {
      type: 'warning',
      message: 'Your latest changes are not saved yet.',
      buttons: ['Keep Halfpoint open', 'Close, and try again next time'],
    });
    if (choice === 1) event.preventDefault();
  });
  return window;
}

export function openWindow(): BrowserWindow {
  const window = newWindow({ preload: join(__dirname, '../preload/preload.cjs') });
  void window.loadURL(APP_URL);
  return window;
}

export async function chooseFolder(
  window: BrowserWindow,
  purpose: 'open' | 'create',
  defaultPath: string,
): Promise<string | undefined> {
  const { filePaths } = await dialog.showOpenDialog(window, {
    title: purpose === 'open' ? 'Open a project’s folder' : 'Choose where to keep the project',
    defaultPath,
    properties: ['openDirectory', 'createDirectory'],
  });
  return filePaths[0];
}
