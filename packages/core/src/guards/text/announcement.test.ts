import { expect, test } from "vitest";
import { endsInAnnouncement } from "./announcement";

test.for([
  ["Shall I go ahead? First I'll update the live database.", false],
  ["Do you want me to migrate it?\n\n1. First, I'll read the schema.\n2. Next, I'll run the migration.", false],
  ["Why does it fail? Let me check the log.", true],
])("%j is a step that was not taken: %s", ([text, expected]) => {
  expect(endsInAnnouncement(text)).toBe(expected);
});
