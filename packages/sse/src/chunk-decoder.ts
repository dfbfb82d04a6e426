const BYTE_ORDER_MARK = "\ufeff";
const FIRST_BEYOND_ASCII = 0x80;
/** Never used with `stream`, which would take it off Node's fast path for good. */
const WHOLE = new TextDecoder("utf-8", { ignoreBOM: true });

/** Decodes UTF-8 that is cut anywhere. Nearly every chunk ends with a line break, and needs no decoder with a memory. */
export class ChunkDecoder {
  private streaming: InstanceType<typeof TextDecoder> | undefined;
  private mayHoldBytes = false;
  private hasText = false;

  decode(bytes: Uint8Array): string {
    const text = this.decodeWithMark(bytes);
    if (this.hasText || !text) return text;
    this.hasText = true;
    return text.startsWith(BYTE_ORDER_MARK) ? text.slice(1) : text;
  }

  /** What stands for a character that the last chunk left unfinished. */
  end(): string {
    return this.streaming?.decode() ?? "";
  }

  private decodeWithMark(bytes: Uint8Array): string {
    const last = bytes[bytes.length - 1];
    if (last === undefined) return "";
    const mayEndInCharacter = last >= FIRST_BEYOND_ASCII;
    if (!mayEndInCharacter && !this.mayHoldBytes) return WHOLE.decode(bytes);
    this.mayHoldBytes = mayEndInCharacter;
    this.streaming ??= new TextDecoder("utf-8", { ignoreBOM: true });
    return this.streaming.decode(bytes, { stream: true });
  }
}
