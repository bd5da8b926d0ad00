/** One turn of a chat. Further fields, such as `tool_calls`, reach the chat template under the names that you give. */
export interface ChatMessage {
  /** Such as "system", "user" or "assistant". */
  role: string;
  content?: string | readonly object[] | null;
  [field: string]: unknown;
}
