// The host's text decoders and Unicode tables. src/io/text/browser_text_codecs.cpp is the other side.
addToLibrary({
  /** A decoder refuses shared memory, so it gets a copy. */
  $textAt__deps: ['$gpuBytes'],
  $textAt: (start, size, decoder = new TextDecoder()) => decoder.decode(gpuBytes(start, size).slice()),

  /** Copies a text into memory from `malloc`, and writes its size at `sizeAt`. */
  $textGive__deps: ['$gpuBytes', '$gpuWords', 'malloc'],
  $textGive(text, sizeAt) {
    const bytes = new TextEncoder().encode(text);
    const copy = _malloc(bytes.length + 1);
    if (copy) gpuBytes(copy, bytes.length).set(bytes);
    gpuWords(sizeAt, 1)[0] = bytes.length;
    return copy;
  },

  eg_decode_text__deps: ['$textAt', '$textGive'],
  eg_decode_text(start, size, name, nameSize, statusAt, sizeAt) {
    const encoding = textAt(name, nameSize);
    try {
      return textGive(textAt(start, size, new TextDecoder(encoding, { fatal: true })), sizeAt);
    } catch (error) {
      const isUnknown = error.name === 'RangeError';
      // Any other error means that the text is longer than a string can be.
      if (!isUnknown && error.name !== 'TypeError') return 0;
      gpuWords(statusAt, 1)[0] = isUnknown ? 2 : 1;
      return textGive(isUnknown ? '' : textAt(start, size, new TextDecoder(encoding)).split('\ufffd', 1)[0], sizeAt);
    }
  },

  eg_normalize_text__deps: ['$textAt', '$textGive'],
  eg_normalize_text(start, size, form, sizeAt) {
    const text = textAt(start, size).normalize(form === 0 ? 'NFC' : 'NFKC');
    // Going through upper case makes "ß" and "SS" alike.
    return textGive(form === 2 ? text.toUpperCase().toLowerCase().normalize('NFKC') : text, sizeAt);
  },
});
