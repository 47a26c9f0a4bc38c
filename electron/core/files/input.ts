import { UserError } from '#shared/domain/errors';
import { posix } from 'node:path';

export interface InputFile {
  name: string;
  bytes: Uint8Array;
}

export const extensionOf = (name: string): string => posix.extname(name).slice(1).toLowerCase();

export const bufferOf = (bytes: Uint8Array): Buffer =>
  Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

/** What a file is by its first bytes, which are more often right than its name. */
export function containerOf(bytes: Uint8Array): 'zip' | 'pdf' | 'oldOffice' | 'rtf' | undefined {
  const start = bufferOf(bytes).toString('latin1', 0, 8);
  if (/^PK[^ -~]{2}/.test(start)) return 'zip';
  if (start.startsWith('%PDF-')) return 'pdf';
  if (start.startsWith('\xd0\xcf\x11\xe0')) return 'oldOffice';
  return start.startsWith('{\\rtf') ? 'rtf' : undefined;
}

export const damaged = (name: string) =>
  new UserError(`${name} is damaged or incomplete. Download or save it again.`);

export const locked = (name: string) =>
  new UserError(`${name} is protected by a password. Open it, and save a copy without one.`);

/** Office wraps a file that has a password in its old container. */
export const oldOffice = ({ name, bytes }: InputFile, cure: string) =>
  bufferOf(bytes).includes('EncryptedPackage', 0, 'utf16le')
    ? locked(name)
    : new UserError(`${name} is in an old Office format. Open it and save it as ${cure}.`);
