/** Packets and returns as zip files. */
import { UserError } from '#shared/domain/errors';
import { count } from '#shared/domain/words';
import { PACKET_EXTENSION } from '#shared/formats/extensions';
import { LIMITS, megabytes } from '#shared/formats/limits';
import { createHmac } from 'node:crypto';
import { posix } from 'node:path';
import type { z } from 'zod';
import { containerOf, damaged, extensionOf, type InputFile } from '../files/input';
import { makeZip, openZip } from '../files/zip';
import { plainName } from '../projectFolder';
import { PACKET_FORMAT, packetSchema, returnSchema, type Packet, type Return } from './schema';

const PACKET = 'packet.json';
const RETURN = 'return.json';
const SIGNATURE = 'signature.txt';

/** `Placement - Ana`, as a packet, a return and the reader's copy are called. */
export const titleOf = (project: string, reader: string): string =>
  `${plainName(project).slice(0, 30).trim() || 'Project'} - ${plainName(reader) || 'Reader'}`;

const signature = (secret: string, bytes: Uint8Array): string =>
  createHmac('sha256', secret).update(bytes).digest('hex');

function encoded(content: Packet | Return, what: string): Buffer {
  const bytes = Buffer.from(JSON.stringify(content));
  if (bytes.length > LIMITS.packetBytes)
    throw new UserError(
      `${what} would hold ${megabytes(bytes.length)}, and the limit is ${megabytes(LIMITS.packetBytes)}. Share the essays among more readers.`,
    );
  return bytes;
}

export const writePacket = (packet: Packet): Promise<Buffer> =>
  makeZip([{ name: PACKET, bytes: encoded(packet, `${packet.reader.name}’s packet`) }]);

export function writeReturn(content: Return, secret: string): Promise<Buffer> {
  const bytes = encoded(content, 'Your work');
  return makeZip([
    { name: RETURN, bytes },
    { name: SIGNATURE, bytes: Buffer.from(signature(secret, bytes)) },
  ]);
}

/** By their own names, so that a file that was unpacked and zipped again as a folder still opens. */
function entriesOf(file: InputFile, what: string) {
  if (file.bytes.length > LIMITS.packetBytes)
    throw new UserError(
      `${file.name} is larger than ${what} can be (${megabytes(LIMITS.packetBytes)}).`,
    );
  if (containerOf(file.bytes) !== 'zip')
    throw new UserError(`${file.name} is not ${what}. Choose the file that Halfpoint saved.`);
  const entries = openZip(file, LIMITS.packetBytes);
  if (entries.some(({ path }) => extensionOf(path) === PACKET_EXTENSION))
    throw new UserError(
      `${file.name} is a zip of packets. Unpack it: each reader opens the one with their name.`,
    );
  if (entries.length > LIMITS.packetEntries)
    throw new UserError(
      `${file.name} is not ${what}: it holds more than ${count(LIMITS.packetEntries, 'file')}.`,
    );
  return new Map(entries.map((entry) => [posix.basename(entry.path), entry]));
}

function parsed<Schema extends z.ZodType>(name: string, bytes: Buffer, schema: Schema) {
  let content;
  try {
    content = JSON.parse(bytes.toString());
  } catch {
    throw damaged(name);
  }
  if (content?.format > PACKET_FORMAT)
    throw new UserError(`${name} was saved by a newer Halfpoint. Update Halfpoint to open it.`);
  const result = schema.safeParse(content);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new UserError(
    `${name} holds something that Halfpoint does not write (${[...path, ` ${message}`].join(':').trim().slice(0, 200)}). Ask for it to be saved and sent again.`,
  );
}

export function readPacket(file: InputFile): Packet {
  const entries = entriesOf(file, 'a packet');
  const entry = entries.get(PACKET);
  if (entry) return parsed(file.name, entry.read(), packetSchema);
  throw new UserError(
    entries.has(RETURN)
      ? `${file.name} is a reader’s returned work. The lead takes it in on the Team screen.`
      : `${file.name} is not a packet. To bring in essays, make a project and import them.`,
  );
}

export interface SignedReturn extends Return {
  isSignedWith(secret: string): boolean;
}

export function readReturn(file: InputFile): SignedReturn {
  const entries = entriesOf(file, 'a reader’s returned work');
  const bytes = entries.get(RETURN)?.read();
  if (!bytes)
    throw new UserError(
      entries.has(PACKET)
        ? `${file.name} is a packet of work to do. Its reader opens it, and sends you the file from “Send work back”.`
        : `${file.name} is not a reader’s returned work. Ask for the file from “Send work back”.`,
    );
  const signed = entries.get(SIGNATURE)?.read().toString();
  return {
    ...parsed(file.name, bytes, returnSchema),
    isSignedWith: (secret) => signature(secret, bytes) === signed,
  };
}
