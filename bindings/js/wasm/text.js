// JavaScript's text decoders, normalization, URL escaping and regular expressions, for the C++ in
// src/io/text/browser_text_codecs.cpp and browser_regex.cpp.
addToLibrary({
  /** Decodes bytes of wasm memory. TextDecoder rejects shared memory, so the bytes are copied first. */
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
    const given = textAt(start, size, new TextDecoder('utf-8', { ignoreBOM: true }));
    if (form === 5) return textGive(given.replaceAll('Σ', 'σ').toLowerCase(), sizeAt);
    const text = given.normalize(['NFC', 'NFKC', 'NFKC', 'NFD', 'NFKD'][form]);
    // Going through upper case makes "ß" and "SS" alike.
    return textGive(form === 2 ? text.toUpperCase().toLowerCase().normalize('NFKC') : text, sizeAt);
  },

  eg_percent_encode__deps: ['$textAt', '$textGive'],
  eg_percent_encode: (start, size, sizeAt) => textGive(encodeURIComponent(textAt(start, size)), sizeAt),

  /** Begins a search. Returns its id, or 0 if the pattern is invalid or the text is too long for a string. */
  eg_regex_begin__deps: ['$textAt', '$gpuAdd'],
  eg_regex_begin(pattern, patternSize, start, size) {
    try {
      // By default a decoder drops a leading U+FEFF, which would shift every offset.
      const text = textAt(start, size, new TextDecoder('utf-8', { ignoreBOM: true }));
      const matches = text.matchAll(new RegExp(textAt(pattern, patternSize), 'gu'));
      return gpuAdd({ text, matches, index: 0, offset: 0 });
    } catch {
      return 0;
    }
  },

  /** Writes the UTF-8 offsets of up to `capacity` further matches. Returns their number, or -1 if the engine fails. */
  eg_regex_next__deps: ['$gpuGet', '$gpuWords'],
  eg_regex_next(id, boundsAt, capacity) {
    const search = gpuGet(id);
    const bounds = gpuWords(boundsAt, 2 * capacity);
    // Converts a UTF-16 index to a UTF-8 offset. Indices only grow, so each code unit is counted once.
    const offsetOf = (index) => {
      while (search.index < index) {
        const unit = search.text.charCodeAt(search.index++);
        const isSurrogate = (unit & 0xf800) === 0xd800;
        search.offset += unit < 0x80 ? 1 : unit < 0x800 || isSurrogate ? 2 : 3;
      }
      return search.offset;
    };
    try {
      for (let count = 0; count < capacity; count++) {
        const match = search.matches.next().value;
        if (!match) return count;
        bounds[2 * count] = offsetOf(match.index);
        bounds[2 * count + 1] = offsetOf(match.index + match[0].length);
      }
      return capacity;
    } catch {
      return -1;
    }
  },

  eg_regex_end__deps: ['$gpuGet', '$gpuRemove'],
  eg_regex_end: (id) => gpuRemove(id),
});
