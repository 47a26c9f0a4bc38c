import AutoDetectDecoderStream from 'autodetect-decoder-stream';
import { text } from 'node:stream/consumers';
import { bufferOf } from './input';

/** Text saved as UTF-8, UTF-16 or Windows-1252. */
export function decodeText(bytes: Uint8Array): Promise<string> {
  const decoder = new AutoDetectDecoderStream({
    defaultEncoding: 'windows-1252',
    minConfidence: 0.97,
    consumeSize: bytes.length,
  });
  return text(decoder.end(bufferOf(bytes)));
}
