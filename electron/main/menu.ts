import type { RecentProject } from '#shared/api/projects';
import type { MenuCommand } from '#shared/api/protocol';
import { Menu, type MenuItemConstructorOptions as Item } from 'electron';

export function setMenu(
  recent: readonly RecentProject[],
  hasProject: boolean,
  send: (command: MenuCommand) => void,
  choosePacket: () => void,
): void {
  const isMac = process.platform === 'darwin';
  const item = (label: string, command: MenuCommand, more: Item = {}): Item => ({
    id: command.name,
    label,
    click: () => send(command),
    ...more,
  });
  const separator: Item = { type: 'separator' };
  const file: Item[] = [
    item('&New Project…', { name: 'new' }, { accelerator: 'CmdOrCtrl+N' }),
    item('&Open Project…', { name: 'open' }, { accelerator: 'CmdOrCtrl+O' }),
    {
      label: 'Open &Recent',
      enabled: recent.length > 0,
      // A single ampersand would underline the next letter.
      submenu: recent.map(({ name, folder }) =>
        item(name.replaceAll('&', '&&'), { name: 'recent', folder }),
      ),
    },
    { id: 'packet', label: 'Open &Packet…', click: choosePacket },
    item('Open &Sample Project', { name: 'sample' }),
    item('&Backups…', { name: 'backups' }),
    item('&Join a Team…', { name: 'join' }),
    separator,
    item(
      '&Import Essays…',
      { name: 'import' },
      { accelerator: 'CmdOrCtrl+I', enabled: hasProject },
    ),
    item('&Close Project', { name: 'close' }, { enabled: hasProject }),
    separator,
    { role: isMac ? 'close' : 'quit' },
  ];
  const edit: Item[] = [
    // The page takes these keys itself, so the menu only shows them.
    item('&Undo', { name: 'undo' }, { accelerator: 'CmdOrCtrl+Z', registerAccelerator: false }),
    item(
      '&Redo',
      { name: 'redo' },
      { accelerator: 'CmdOrCtrl+Shift+Z', registerAccelerator: false },
    ),
    separator,
    { role: 'cut' },
    { role: 'copy' },
    { role: 'paste' },
    { role: 'selectAll' },
  ];
  const view: Item[] = [
    { role: 'resetZoom' },
    { role: 'zoomIn' },
    { role: 'zoomOut' },
    separator,
    { role: 'togglefullscreen' },
  ];
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...(isMac ? [{ role: 'appMenu' } satisfies Item] : []),
      { label: '&File', submenu: file },
      { label: '&Edit', submenu: edit },
      { label: '&View', submenu: view },
      { role: 'help', submenu: [item('&Keys', { name: 'keys' }), { role: 'about' }] },
    ]),
  );
}
