import { CALL_CHANNEL, NOTICE_CHANNEL } from '#shared/api/doors';
import type { Transport } from '#shared/api/protocol';
import { contextBridge, ipcRenderer } from 'electron';

const transport: Transport = {
  call: (call) => ipcRenderer.invoke(CALL_CHANNEL, call),
  listen: (listener) => void ipcRenderer.on(NOTICE_CHANNEL, (_, notice) => listener(notice)),
};

contextBridge.exposeInMainWorld('halfpoint', transport);
