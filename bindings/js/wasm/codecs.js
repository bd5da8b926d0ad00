// The host's decompressors and picture decoders. src/io/browser_codecs.cpp is the other side.
addToLibrary({
  $codecInflate: async (bytes, format, limit) => {
    let size = 0;
    const counter = new TransformStream({
      transform(chunk, stream) {
        size += chunk.length;
        stream.enqueue(chunk);
        if (size > limit) stream.error();
      },
    });
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream(format)).pipeThrough(counter);
    const inflated = await new Response(stream).arrayBuffer().catch(() => {
      throw new Error(`the compressed data is ${size > limit ? `larger than ${limit} bytes` : 'damaged'}`);
    });
    return { data: new Uint8Array(inflated) };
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

  eg_decode__deps: ['$codecInflate', '$codecPicture', '$gpuState', '$gpuSettle', '$gpuBytes', '$gpuWords', 'malloc'],
  eg_decode(start, size, kind, limit, decoded, settle, promise) {
    gpuState.settle = wasmTable.get(settle);
    const bytes = gpuBytes(start, size).slice();
    const format = ['deflate-raw', 'gzip'][kind];
    const deliver = ({ data, height = 0, width = 0 }) => {
      const copy = _malloc(data.length + 1);
      if (!copy) throw { message: `out of memory: cannot hold ${data.length} bytes`, outOfMemory: true };
      gpuBytes(copy, data.length).set(data);
      gpuWords(decoded, 4).set([copy, data.length, height, width]);
    };
    gpuSettle(promise, (format ? codecInflate(bytes, format, limit) : codecPicture(bytes, limit)).then(deliver));
  },
});
