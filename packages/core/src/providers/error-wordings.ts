// How providers word the errors that have no code of their own. Only a provider's own words are matched against these.

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join("|"), "gi");

export const WORDINGS = {
  /** Short limits that may bear a quota's code. Alibaba's even has the words of OpenAI's, and only its link differs. */
  throttleAsQuota: anyOf(
    /exceeded your current quota.{0,300}error-code\S{0,40}#token-limit/,
    /too many concurrent|concurrent requests? limit/,
  ),
  noMoney: anyOf(
    /credit balance is too low|reached your specified .{0,20}usage limits|usage credits are required/, // Anthropic
    /used all available credits|(?:run|ran|are) out of credits|spending.limit/, // xAI
    /can only afford \d|free-models-per-day/, // OpenRouter
    /insufficient.(?:account )?(?:balance|credits?|funds)|\binsufficient_quota\b/,
    /(?:credits?|balance) (?:is |are |has been |have been )?(?:exhausted|depleted)/,
    /余额不足|欠费/,
  ),
  /** A budget or plan. The same words may be said of a minute's share. */
  usedUp: anyOf(
    /\b(?:hour|week|month|free) allocated quota/, // Alibaba
    /\bkey limit (?:exceeded|reached)/, // OpenRouter
    /\bexceededbudget\b/, // LiteLLM
    // Thinking, images, memory and much else have a budget too, so only money's counts.
    /(?<=^|[^\w\s-] ?|- |\b(?:your|the|s|(?:dai|week|month)ly|total|max|account|org|organi[sz]ation|workspace|project|team|user|key|plan|spend|spending|cost|credit|usage) )budget (?:limit |cap )?(?:is |was |has been )?(?:exceeded|exhausted|reached|spent|used up)/,
    /\b(?:exceeded|exhausted|reached|over) (?:your|its|their) (?:(?:spending|monthly|team|plan)(?:'s)? )?budget\b/,
    /\b(?:quota|allowance|plan|credits) (?:is |are |has been |have been )?(?:used up|depleted|spent)/,
    /\b(?:plan|subscription|package|trial) (?:quota |allowance )?(?:is |has |has been )?(?:expired|ended|exhausted)/,
    /\bused (?:up|all of) your .{0,30}(?:quota|allowance|budget|credits|plan)|\bno credits? (?:left|remaining)/,
    /(?:额度|套餐)已?(?:用完|用尽|耗尽|到期|过期)/,
  ),
  /** With a 429 these words are as often about a rate. */
  quotaReached: anyOf(
    /\b(?:quota|usage limit) (?:is |has been )?(?:exceeded|exhausted|reached)/,
    /\b(?:exceeded|exhausted|reached|hit) your (?:\w+ )?(?:quota|usage limit)/,
  ),
  accountBarred: anyOf(
    /\b(?:account|organi[sz]ation|workspace|project|team)(?: \S*[\d_-]\S*)? (?:is|was|has been) (?:currently |permanently )?(?:disabled|deactivated|suspended|banned|blocked|terminated|closed|restricted(?! to| from))/,
    /\b(?:location|country|region|territory) (?:is )?not supported|unsupported (?:countr|region|location)/,
    /\b(?:not |un)(?:available|supported|authori[sz]ed|allowed) (?:in|from) (?:your|this) (?:current )?(?:region|country|location)/,
    /(?:账号|账户)已?被?(?:禁用|封禁|停用|冻结)/,
  ),
  /** A refusal that names one of these is not about the whole account, or not for good. */
  partOrPassing: anyOf(
    /(?<![a-z])(?:search|grounding|cach(?:e|ing)|parameters?|features?|beta|tools?|images?|tier)(?![a-z])/,
    /(?<![\w-])(?:thinking|reasoning|structured output|response_format)/,
    /temporar|rate.?limit|too many requests/,
  ),
  /** Words after "tools", or a mode as the subject, make it a refusal of some use of them, which a plainer request may avoid. */
  noTools: anyOf(
    /requires --(?:enable-auto-tool-choice|tool-call-parser|jinja)/, // vLLM, llama.cpp
    /(?<!(?<![\w/-])(?:mode|outputs?|response_format|json_schema|json_object|streaming|thinking|reasoning|search)\W? )(?:does not|doesn't|no endpoints found that) support (?:tools|(?:tool|function)[ -](?:use|calling|calls))(?=\s*(?:$|[."]))/,
    /(?<=^\W?|[.:] \W?)(?:tools|(?:tool|function)[ -](?:use|calling|calls))\W? (?:is|are) not (?:supported|enabled)(?: (?:for|by|with|on) (?:this|the) model| for models\/\S+)?(?=\s*(?:$|[."]))/,
  ),
  /** Many hosts say with a 400 that they have no such model, or none at this endpoint. */
  noModel: anyOf(
    /is not a valid model id|provided model identifier is invalid|invalid model name passed/, // OpenRouter, Bedrock, LiteLLM
    /(?<=^|[.:] )(?:the )?model(?: [`'"]\S+| \S*[\d/-]\S*)? (?:does not exist|not exist|(?:was |is )?not found|has been decommissioned)/,
    /^(?:unknown|invalid|no such) model(?:$|[:.]| [`'"])/,
    /model is not supported when using codex|not a chat model|model is only supported in v1\//, // OpenAI
    /must provide a chat template/, // vLLM
  ),
  rateLimit: anyOf(/rate.?limit|too many requests|RESOURCE_EXHAUSTED|throttl|slow.down/),
  limitReached: anyOf(
    /\b(?:reached|exceeded|exhausted|hit|used up)\b.{0,60}\b(?:limit|quota|allowance|budget)/,
    /\b(?:limit|quota|allowance|budget)\b.{0,60}\b(?:reached|exceeded|exhausted|used up)/,
    /上限|限额/,
  ),
  shortWindow: anyOf(/(?:per[ _-]?|\/ ?)(?:min(?:ute)?|sec(?:ond)?)\b|\b[TR]P[MS]\b|concurren|每分钟|每秒|并发/),
  longWindow: anyOf(
    /(?:per[ _-]?|(?:\d|requests|tokens) ?\/ ?|this |next )(?:hour|day|week|month)\b|\b[TR]P[DH]\b/,
    /\b(?:hourly|daily|weekly|monthly|today|tomorrow|midnight)\b|billing (?:cycle|period)/,
    /(?<![\w.-])\d{1,3}[ -]?(?:h|hr|hour|day|week)s?\b/,
    /小时|今日|每[日天周月]/,
  ),
  images: anyOf(
    /too (?:many images|much media)|many.image|(?:at most|more than|maximum of) \d+ image|number of images/,
    /\bimages? (?:dimensions? |size |count )?(?:exceeds?|(?:is |are )?too (?:large|big))/,
  ),
  /** It names the window too, but a lower cap cures it. */
  capTooLarge: anyOf(/max_(?:completion_|output_)?tokens'? is too large/),
  /** Requests side by side have filled the context that they share. Each would fit alone. */
  contextBusy: anyOf(/context size has been exceeded|failed to find (?:free space|a memory slot)/), // llama.cpp
  loading: anyOf(/loading (?:the )?model|model (?:is )?(?:still |currently )?(?:loading|being loaded)/),
  overflow: anyOf(
    /context_length_exceeded|exceeds? the context window/, // OpenAI
    /prompt (?:is )?too long|request_too_large/, // Anthropic
    /maximum (?:context|prompt) length|exceeds the maximum allowed input length/, // OpenRouter, xAI
    /(?:input|prompt) token count.{0,80}exceeds the (?:maximum|limit)/, // Google, Copilot
    /reduce the length of the m/, // Groq
    /exceeded model token limit|total message size \d+ exceeds|supports only \d+[KM]? context/, // Moonshot
    /decoded body exceeds \d+ bytes/, // OpenCode
    /context.window.exceed/, // MiniMax
    /prompt exceeds max length/, // Z.ai
    /range of input length/, // Alibaba
    /(?:longer|greater) than the (?:model's )?context length/, // Together, LM Studio
    /input length exceeds (?:the |maximum )?context length/, // Ollama
    /input is too long/, // Bedrock
    /too large for model/, // Mistral
    /exceed_context_size_error|exceeds? (?:the available )?context (?:size|limit)/, // llama.cpp
    /\b(?:prompt|input|context)\b.{0,60}exceeds the limit of \d+ tokens/,
  ),
  badKey: anyOf(
    /API_KEY_INVALID|api.key.{0,20}(?:not valid|invalid|expired)|(?:invalid|incorrect).api.key/,
    /authentication_error|^unauthori[sz]ed\b/,
  ),
  overloaded: anyOf(/overloaded|unavailable|at capacity|insufficient_system_resource/),
  contentRefused: anyOf(
    /content_filter|content_policy|cyber_policy|violating our usage polic/, // OpenAI
    /content (?:management|filtering) policy/, // Azure, Anthropic
    /content exists risk/, // DeepSeek
    /considered high risk/, // Moonshot
    /data_inspection_failed|inappropriate content/, // Alibaba
    /content violates/, // xAI
    /(?:input|prompt|content|message) (?:was|has been) flagged/, // OpenRouter
    /(?:unsafe|sensitive|prohibited) content|敏感内容/,
    /(?:blocked|rejected|refused|flagged) (?:by|due to|for) .{0,30}(?:safety|moderation|guardrail|content polic)/,
    /violat\w+ .{0,30}(?:content|safety|usage) (?:polic|guideline)/,
  ),
  unparsedCall: anyOf(
    /(?:error|fail\w*|unable|not|n't)(?: to| while| in)? (?:pars|decod|extract)\w* .{0,30}?(?:tool|function).?call/,
    /(?:tool|function).?calls? (?:pars\w+|validation) (?:error|fail)|malformed.(?:tool|function).?call/,
    /(?:tool|function).?call.{0,30}could not be parsed/,
    /model (?:generated|produced|emitted|returned) .{0,20}(?:invalid|malformed).{0,30}(?:tool|function)/, // Bedrock
    /failed to call a function/, // Groq
    /failed to parse input at pos/, // llama.cpp
    /^(?:failed to parse XML: )?XML syntax error on line|^mismatched arg_key and arg_value/, // Ollama
  ),
  /** A call at such a place is one of the history's, so it is the request that was refused. */
  placeInRequest: anyOf(/\b(?:messages|input|contents)(?:\[|\.|", ?)\d|\bhistory\b/),
} as const;
