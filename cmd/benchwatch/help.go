package main

// The formats and limits that --help gives. They are documented nowhere else.

const runHelp = `Take today's snapshot, print the digest, and deliver it with anything that is still waiting.
The feeds are written to the data folder, as feed.rss, feed.atom and feed.json.

Running the newest date again repeats no news, and an older date is refused. A run with --replay
delivers too. A new recording reads every source, whatever its cadence; replay --help gives its format.`

const replayHelp = `Run each date of a recording that is after the newest snapshot. No channel is ever told of these days.

run --record and demo --record write recordings. One is a folder of files and an index.tsv with these columns:

  date    the first day on which this answer is served
  url     the request; the order of its query parameters does not matter
  status  anything but 200 replays a failure, and 502 stands for no answer at all
  file    the body, relative to the index; .gz is unpacked, and - is empty

A day gets each URL's newest row of that date or earlier. A URL with no such row is left out, and is not
stale. Request headers are never recorded, so a source that needs a key replays with any key. A source
whose address you have changed in the config replays only with that same address.`

const resolveHelp = `Read up to a million model names on stdin, one to a line. For each, print these with tabs between them:
the label, the model's id, the effort, the variant, and "known" or "auto-detected".

An effort is none, minimal, low, medium, high, xhigh, max, thinking or default. A variant is what else
the label says, such as a snapshot's date, "preview" or "fp8".`

const scanHelp = `Find the model ids in files and folders, and say when each ends. The text around an id is never printed.

In a LiteLLM config, also inside Helm values, it reads litellm_params.model, or model_info.base_model
behind a deployment's name. In any other text it finds the exact ids that a catalogue or a notice of
retirement lists. An id that is also a word, such as o3, counts only as the value of something called model.

It skips what git ignores, node_modules, vendor, site-packages, links, binary and lock files, and files
over 8 MiB. To leave ids out, put benchwatch:ignore, benchwatch:ignore-next-line or benchwatch:ignore-file
in a comment.

It uses the newest snapshot. Without one it reads the catalogues and stores nothing, and exits 1 if none
can be read. It exits 3 if a model has ended or soon will.`

const billHelp = `Price usage exports at today's prices, and say what ends and what would save most. A FILE of - is stdin.
It reads no key names, users or prompts, and stores nothing. Give a file of costs with its file of tokens.

  Format                 Recognised by the columns                                        Met a real file
  OpenRouter's requests  model_permaslug, tokens_prompt, tokens_completion                yes
  OpenRouter's days      Slug, Prompt Tokens, Completion Tokens                           no
  Anthropic's tokens     model_version, usage_input_tokens_no_cache, usage_output_tokens  yes, without caching
  Anthropic's costs      usage_date_utc, model, cost_usd                                  no
  OpenAI's usage         model, num_model_requests, input_tokens, output_tokens           yes
  OpenAI's costs         line_item, amount_value                                          no
  Cursor's events        Model, Input (w/o Cache Write), Output Tokens                    yes
  A plain table          model, input, output

A plain table may also have cached and written, which are parts of input, and requests, cost, seller,
region, mode, and date or month. Counts may be written as 1.5M. With the columns of Anthropic's API,
input_tokens and cache_read_input_tokens, the parts add up instead.

Usage is scaled to a month from the days that the files cover, and a table without dates is one month.
Overlapping exports count once. Long-context rates go by a row's mean request. Cursor's rows that a plan
includes count as not billed. Bad rows, and models or tokens without a price, are listed and never counted
as zero. A number or date that stays ambiguous stops the file.

A file may have any number of rows of up to 8 MiB, 10,000 models, and 200,000 pairs of a model and a day.`
