/**
 * Copying 20,000 essays to another thread in one message would hold this one up for seconds. A
 * parcel takes its long lists out and sends them a slice at a time, on a channel of their own.
 */
import { chunk, isPlainObject, mapValues } from 'es-toolkit';
import { MessageChannel, receiveMessageOnPort, type MessagePort } from 'node:worker_threads';
import { inSlices } from './slices';

const PER_SLICE = { objects: 40, primitives: 2000 };
/** Fewer numbers or keys than this are not worth a message. */
const FEW_PRIMITIVES = 200;

export interface Parcel {
  content: unknown;
  /** The long lists inside `content`, still empty. */
  lists: unknown[][];
  /** Holds their items. It has to be transferred with the parcel. */
  port: MessagePort;
}

type Slice = [list: number, items: unknown[]];

const isPrimitive = (value: unknown) => typeof value !== 'object';

export async function pack(value: unknown): Promise<Parcel> {
  const lists: unknown[][] = [];
  const slices: Slice[] = [];
  const copies = new Map<unknown, unknown>();
  function copy(part: unknown): unknown {
    if (!Array.isArray(part)) return isPlainObject(part) ? mapValues(part, hollow) : part;
    const isFlat = part.every(isPrimitive);
    const size = isFlat ? PER_SLICE.primitives : PER_SLICE.objects;
    if (part.length <= (isFlat ? FEW_PRIMITIVES : size)) return isFlat ? part : part.map(hollow);
    for (const items of chunk(part, size)) slices.push([lists.length, items]);
    return lists[lists.push([]) - 1];
  }
  function hollow(part: unknown): unknown {
    if (isPrimitive(part)) return part;
    if (!copies.has(part)) copies.set(part, copy(part));
    return copies.get(part);
  }
  const content = hollow(value);
  const { port1, port2 } = new MessageChannel();
  await inSlices(slices, (slice) => port1.postMessage(slice));
  port1.close();
  return { content, lists, port: port2 };
}

function* slicesOn(port: MessagePort): Generator<Slice> {
  for (let next; (next = receiveMessageOnPort(port));) yield next.message;
}

export async function unpack({ content, lists, port }: Parcel): Promise<unknown> {
  await inSlices(slicesOn(port), ([list, items]) => lists[list].push(...items));
  port.close();
  return content;
}
