const words = (text: string): string[] => text.trim().split(/\s+/);

/** The protocols' field names and values are made of these. */
const PROTOCOL = words(`
  a action adaptive add added additional agent agents all allowed annotations anthropic any api apply argument arguments args
  array assistant audio auto base bash block blocks body boolean budget cache cached call calls candidate candidates cell chars
  chat choice choices chunk citations client close cmd code codex collaboration command commentary compact compaction completed
  completion completions configuration const content contents context continuation continue control count create created creation
  custom cwd data declarations default defer definition definitions defs delta description detail details developer disabled done
  effort enabled encrypted end enum ephemeral error errors event exec execution external extra failed false feedback field
  filter final finish followup for fork form format from function functions gemini get goal goals google grammar grounding
  guardian high hit id image images in include incomplete index inline input instructions integer interrupt item items json
  justification key kind lark length limit list lite live loading local login low max mcp medium memory message messages metadata
  mime min minimal model models ms multi name namespace native none null number object of on one openai options output parallel
  param parameter parameters part partial parts patch path pattern pause permissions phase ping plan prefix progress prompt
  properties provider queries query read reason reasoning redacted ref refusal request required resource resources resp response
  responses result results role rule sandbox schema script search send sequence server session shell signature signed signs source spans
  spawn start state status stdin stop store stream strict string subagent summary syntax system target targets task templates
  text thinking thought thoughts thread time timeout title token tokens tool tools total trigger true tty turn turns type
  update url usage use user value version view wait web will wire workdir write xhigh yield access answer escalated require
  dragoman rejected issuer fc fco ctc ctco tsc tso rs msg amsg cmp ws safety malformed other recitation blocklist prohibited
  spii unexpected violations quota retry delay raw loc tag think follows sh zsh lc c powershell
  run q fetch open line lineno gen imagegen ollama eval num ctx predict truncate shift
  after at generation innererror is not ok only previous reference remaining reset resets seconds success headers
  unsupported invalid exceeded window ttl 1h 5m keep alive config file filename sources retold`);

/** Whole names: Codex's tools with their parameters and values, and those that models bring from other agents. */
const TOOL_NAMES = words(`
  exec exec_command shell shell_command local_shell container write_stdin apply_patch view_image update_plan tool_search wait
  request_user_input message_user rejected_call dragoman list_mcp_resources list_mcp_resource_templates read_mcp_resource
  multi_agent_v1 collaboration spawn_agent close_agent resume_agent wait_agent interrupt_agent list_agents list_agent_models
  send_input send_message followup_task goals create_goal get_goal update_goal web run web_search web_fetch image_gen imagegen
  mcp function functions tool tools default default_api defs definitions properties answer_user
  cmd command commands argv args arguments parameters params input script code source language workdir cwd login tty timeout
  timeout_ms yield_time_ms max_output_tokens max_tokens justification prefix_rule sandbox_permissions use_default
  require_escalated session_id cell_id chars terminate patch diff path detail query limit cursor server uri url plan step status
  explanation pending in_progress completed complete blocked paused objective token_budget questions question header options
  label description id name namespace type text message items target targets interrupt model reasoning_effort agent_type
  fork_context fork_turns task_name search_query image_query open find q ref_id lineno pattern domains recency version error
  bash sh zsh powershell pwsh terminal run_command execute_command run_shell_command run_terminal_cmd read read_file write
  write_file create_file edit edit_file str_replace str_replace_editor glob grep ls list_dir list_directory todo_write todos
  file file_path content old_string new_string old_str new_str offset summary next_action
  view view_file open_file read_text_file file_read create write_to_file save_file file_write multi_edit file_edit replace
  search_replace search_and_replace replace_in_file str_replace_file replace_string_in_file str_replace_based_edit_tool
  text_editor file_editor rg ripgrep grep_search search_file_content search_files list_files
  target_file absolute_path relative_path filename dir_path directory target_directory start_line end_line line_offset n_lines
  num_lines view_range start_line_one_indexed end_line_one_indexed_inclusive should_read_entire_file file_text contents mode
  overwrite edits old new old_text new_text search replacement replace_all allow_multiple expected_replacements instruction
  instructions regex include output_mode files_with_matches count ignore_case case_sensitive multiline head_limit context`);

const MODEL_FAMILIES = words(`
  claude opus sonnet haiku fable gpt gemini deepseek kimi glm qwen grok llama mistral devstral codestral minimax mimo gemma`);
const MODEL_KINDS = words(`
  flash pro mini nano lite small medium large max plus turbo air fast chat code coder codex reasoner thinking oss sol terra luna
  astra preview latest instruct`);

const MOST_PROTOCOL_PARTS = 6;
const plain = (name: string): string => name.replace(/[_-]/g, "").toLowerCase();
const protocolWords = new Set(PROTOCOL);
const toolNames = new Set(TOOL_NAMES.map(plain));

/** Whether a field's name, or a value such as a `type`, is a protocol's own. `finishReason` is, as both its parts are. */
export function isProtocolName(name: string): boolean {
  const parts = name.replace(/^\$/, "").split(/[._/]|(?<=[a-z])(?=[A-Z])/, MOST_PROTOCOL_PARTS + 1);
  return parts.length <= MOST_PROTOCOL_PARTS && parts.every((part) => protocolWords.has(part.toLowerCase()));
}

/** Whether a name is that of a well-known tool or parameter, in any of its spellings. */
export function isToolName(name: string): boolean {
  return toolNames.has(plain(name));
}

/** Whether a name is a known family's, with nothing more than its kind, version and size: `qwen3-coder:30b`. */
export function isModelName(name: string): boolean {
  const [family = "", ...rest] = name.toLowerCase().split(/[-.:]|(?<=[a-z]{3})(?=\d)/);
  const numbers = rest.filter((part) => /^(?:[akmrv]?\d{1,3}[bo]?|202\d{5})$/.test(part));
  const kinds = rest.filter((part) => MODEL_KINDS.includes(part) || MODEL_FAMILIES.includes(part));
  return MODEL_FAMILIES.includes(family) && numbers.length <= 3 && numbers.length + kinds.length === rest.length;
}
