/** JSON in which each typed array is `{ $array, base64 }`. */

const ARRAYS = {
  Int8Array,
  Uint8Array,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
};

export const toJson = (content: unknown): string =>
  JSON.stringify(content, (_, value) => {
    if (!ArrayBuffer.isView(value)) return value;
    const base64 = Buffer.from(value.buffer, value.byteOffset, value.byteLength).toString('base64');
    return { $array: value.constructor.name, base64 };
  });

export const fromJson = <T>(json: string): T =>
  JSON.parse(json, (_, value) =>
    typeof value?.$array === 'string' && Object.hasOwn(ARRAYS, value.$array)
      ? new ARRAYS[value.$array as keyof typeof ARRAYS](
          new Uint8Array(Buffer.from(value.base64, 'base64')).buffer,
        )
      : value,
  );
