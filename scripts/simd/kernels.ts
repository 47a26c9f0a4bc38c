// AssemblyScript. Every usize is a byte address or a length in bytes; shared/math/workspace.ts
// gives each function its meaning. `npm run build:simd` compiles it.

function total(lanes: v128): f32 {
  const pairs = f32x4.add(lanes, v128.shuffle<f32>(lanes, lanes, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

export function tile(a: usize, b: usize, stride: usize, length: usize, out: usize): void {
  // Four rows by two at a time: any more sums would not fit in the registers.
  for (let half: usize = 0; half < 2; half++) {
    const right = b + 2 * half * stride;
    let s00 = f32x4.splat(0);
    let s01 = s00;
    let s10 = s00;
    let s11 = s00;
    let s20 = s00;
    let s21 = s00;
    let s30 = s00;
    let s31 = s00;
    for (let at: usize = 0; at < length; at += 16) {
      const b0 = v128.load(right + at);
      const b1 = v128.load(right + stride + at);
      let row = v128.load(a + at);
      s00 = f32x4.add(s00, f32x4.mul(row, b0));
      s01 = f32x4.add(s01, f32x4.mul(row, b1));
      row = v128.load(a + stride + at);
      s10 = f32x4.add(s10, f32x4.mul(row, b0));
      s11 = f32x4.add(s11, f32x4.mul(row, b1));
      row = v128.load(a + 2 * stride + at);
      s20 = f32x4.add(s20, f32x4.mul(row, b0));
      s21 = f32x4.add(s21, f32x4.mul(row, b1));
      row = v128.load(a + 3 * stride + at);
      s30 = f32x4.add(s30, f32x4.mul(row, b0));
      s31 = f32x4.add(s31, f32x4.mul(row, b1));
    }
    const to = out + 8 * half;
    store<f32>(to, total(s00), 0);
    store<f32>(to, total(s01), 4);
    store<f32>(to, total(s10), 16);
    store<f32>(to, total(s11), 20);
    store<f32>(to, total(s20), 32);
    store<f32>(to, total(s21), 36);
    store<f32>(to, total(s30), 48);
    store<f32>(to, total(s31), 52);
  }
}

export function dot(a: usize, b: usize, length: usize): f32 {
  let sum = f32x4.splat(0);
  for (let at: usize = 0; at < length; at += 16)
    sum = f32x4.add(sum, f32x4.mul(v128.load(a + at), v128.load(b + at)));
  return total(sum);
}

export function addScaled(to: usize, from: usize, factor: f32, length: usize): void {
  const factors = f32x4.splat(factor);
  for (let at: usize = 0; at < length; at += 16)
    v128.store(to + at, f32x4.add(v128.load(to + at), f32x4.mul(factors, v128.load(from + at))));
}

export function sharedBits(rows: usize, stride: usize, row: usize, out: usize): void {
  const a = rows + row * stride;
  for (let other: usize = 0; other <= row; other++) {
    const b = rows + other * stride;
    let count: u64 = 0;
    for (let at: usize = 0; at < stride; at += 16) {
      count += popcnt<u64>(load<u64>(a + at) & load<u64>(b + at));
      count += popcnt<u64>(load<u64>(a + at, 8) & load<u64>(b + at, 8));
    }
    store<f32>(out + 4 * other, <f32>(<u32>count));
  }
}

export function gather(table: usize, places: usize, length: usize, out: usize): void {
  let sum = f32x4.splat(0);
  for (let at: usize = 0; at < length; at += 4)
    sum = f32x4.add(sum, v128.load(table + (load<u32>(places + at) << 4)));
  v128.store(out, sum);
}

export function scatter(table: usize, places: usize, length: usize, from: usize): void {
  const added = v128.load(from);
  for (let at: usize = 0; at < length; at += 4) {
    const to = table + (load<u32>(places + at) << 4);
    v128.store(to, f32x4.add(v128.load(to), added));
  }
}

export function addRows(
  table: usize,
  stride: usize,
  rows: usize,
  factors: usize,
  length: usize,
  to: usize,
): void {
  for (let column: usize = 0; column < stride; column += 16) {
    let sum = v128.load(to + column);
    for (let at: usize = 0; at < length; at += 4) {
      const row = v128.load(table + load<u32>(rows + at) * stride + column);
      sum = f32x4.add(sum, f32x4.mul(v128.load32_splat(factors + at), row));
    }
    v128.store(to + column, sum);
  }
}

export function adaGrad(
  table: usize,
  stride: usize,
  rows: usize,
  factors: usize,
  length: usize,
  slopes: usize,
  squares: usize,
  rate: f32,
): void {
  const square = dot(slopes, slopes, stride);
  for (let at: usize = 0; at < length; at += 4) {
    const row = load<u32>(rows + at);
    const factor = load<f32>(factors + at);
    const past = load<f32>(squares + 4 * row) + square * factor * factor;
    store<f32>(squares + 4 * row, past);
    addScaled(table + row * stride, slopes, (rate * factor) / sqrt<f32>(1 + past), stride);
  }
}
