export interface InlineImage {
  mediaType: string;
  data: string;
}

export function readDataUrl(url: string): InlineImage | undefined {
  const head = /^data:([\w/+.-]+)(?:;[^,;]+)*?;base64,/i.exec(url.slice(0, 200));
  if (!head?.[1]) return undefined;
  return { mediaType: head[1].toLowerCase().replace("image/jpg", "image/jpeg"), data: url.slice(head[0].length) };
}
