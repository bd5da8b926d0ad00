// The host's decompressors, and its decoders of pictures and sound. src/io/js/codecs.cpp is the other side.
addToLibrary({
  /** Gives `take` each piece and its offset, until the data ends or is longer than `limit`. Gives the size so far. */
  $codecPieces: async (bytes, format, limit, take) => {
    // A browser inflates all of a slice at once, and it may grow a thousandfold.
    const SLICE = 2 ** 14;
    let [offered, size] = [0, 0];
    const slices = new ReadableStream({
      pull(stream) {
        if (offered < bytes.length) stream.enqueue(bytes.subarray(offered, offered + SLICE));
        else stream.close();
        offered += SLICE;
      },
    });
    const reader = slices.pipeThrough(new DecompressionStream(format)).getReader();
    while (size <= limit) {
      const { value } = await reader.read().catch(() => {
        throw new Error('the compressed data is damaged');
      });
      if (!value) return size;
      take(value, size);
      size += value.length;
    }
    reader.cancel().catch(() => {});
    return size;
  },

  $codecInflate__deps: ['$codecPieces'],
  $codecInflate: async (bytes, format, limit, isStartOnly) => {
    // A result that is larger than this is inflated twice: to measure it, and then to keep it.
    const mostKept = isStartOnly ? limit : 2 ** 26;
    const kept = [];
    const size = await codecPieces(bytes, format, limit, (piece, at) => at < mostKept && kept.push([piece, at]));
    if (size > limit && !isStartOnly) throw new Error(`the compressed data is larger than ${limit} bytes`);
    let data;
    try {
      data = new Uint8Array(Math.min(size, limit));
    } catch {
      throw { message: `out of memory: cannot hold ${size} bytes`, outOfMemory: true };
    }
    const place = (piece, at) => data.set(piece.subarray(0, data.length - at), at);
    if (data.length > mostKept) await codecPieces(bytes, format, limit, place);
    else for (const [piece, at] of kept) place(piece, at);
    return { data };
  },

  /** Node has no decoder, and brings one as `Module.decodePicture`. */
  $codecPicture: async (bytes, limit) => {
    if (Module.decodePicture) return Module.decodePicture(bytes, limit);
    const bitmap = await createImageBitmap(new Blob([bytes]), { colorSpaceConversion: 'none' });
    const { width, height } = bitmap;
    try {
      if (width * height > limit) throw new Error(`it has more than ${limit} pixels`);
      // iOS refuses a canvas of more than 4096 by 4096 pixels, so a large picture is drawn in strips.
      const rows = Math.min(height, Math.ceil(2 ** 22 / width));
      const canvas = new OffscreenCanvas(width, rows).getContext('2d', { willReadFrequently: true });
      canvas.globalCompositeOperation = 'copy';
      const data = new Uint8Array(4 * width * height);
      for (let top = 0; top < height; top += rows) {
        canvas.drawImage(bitmap, 0, -top);
        data.set(canvas.getImageData(0, 0, width, Math.min(rows, height - top)).data, 4 * width * top);
      }
      return { data, width, height };
    } finally {
      bitmap.close();
    }
  },

  $codecSound: async (bytes, wantedRate) => {
    const { channels, rate } = await Module.decodeSound(bytes, wantedRate);
    const mixed = new Float32Array(channels[0]?.length ?? 0);
    for (const channel of channels) for (let i = 0; i < mixed.length; i++) mixed[i] += channel[i] / channels.length;
    return { data: mixed, width: rate };
  },

  eg_decode__deps: [
    '$codecInflate',
    '$codecPicture',
    '$codecSound',
    '$gpuState',
    '$gpuSettle',
    '$gpuBytes',
    '$gpuStoreWords',
  ],
  eg_decode(start, size, kind, limit, decoded, settle, promise) {
    gpuState.settle = gpuSettleAt(settle);
    const bytes = gpuBytes(start, size).slice();
    // 4 is added to a compression's kind to ask for only the first `limit` bytes.
    const format = ['deflate-raw', 'gzip'][kind & 3];
    const deliver = ({ data, height = 0, width = 0 }) => gpuStoreWords(decoded, [gpuGive(data), height, width]);
    const decoding = format
      ? codecInflate(bytes, format, limit, kind > 3)
      : (kind === 2 ? codecPicture : codecSound)(bytes, limit);
    gpuSettle(promise, decoding.then(deliver));
  },
});
