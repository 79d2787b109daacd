// The functions that page.h asks of the worker.
mergeInto(LibraryManager.library, {
  host_send: function (part, bytes, length) {
    Module["host"].send(UTF8ToString(part), HEAPU8.slice(bytes, bytes + length));
  },
  host_translate: function (english) {
    return Module["host"].translate(UTF8ToString(english));
  },
  host_decode: function (encoding, bytes, length, to, room) {
    return Module["host"].decode(
      UTF8ToString(encoding),
      HEAPU8.subarray(bytes, bytes + length),
      HEAPU8.subarray(to, to + room),
    );
  },
  host_progress: function (fraction) {
    return Module["host"].progress(fraction);
  },
});
