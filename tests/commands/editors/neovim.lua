-- Edits ai/ as a person would, through Neovim's own client, and writes what it saw to seen.json.
local seen = {}

local function await(condition)
  assert(vim.wait(30000, condition, 5), "Neovim waited in vain")
end

local function go_to(pattern)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search(pattern, "c") > 0, pattern)
end

local function ask(method)
  local answers = vim.lsp.buf_request_sync(0, method, vim.lsp.util.make_position_params(0), 30000)
  return select(2, next(answers)).result
end

-- Neovim holds a buffer's changes back for a moment, unless that buffer asks something.
local function send_changes()
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    vim.lsp.buf_request_sync(buffer, "textDocument/documentSymbol",
      { textDocument = { uri = vim.uri_from_bufnr(buffer) } }, 30000)
  end
end

local function type_keys(keys)
  vim.api.nvim_feedkeys(vim.api.nvim_replace_termcodes(keys, true, false, true), "x", false)
end

local function session()
  vim.o.hidden = true
  vim.cmd("edit ai/cat.yaml")
  await(function() return #vim.diagnostic.get(0) > 0 end)
  local message = vim.diagnostic.get(0)[1]
  seen.marked = vim.fn.getline(message.lnum + 1):sub(message.col + 1, message.end_col)

  vim.ui.select = function(actions, _, choose) choose(actions[1]) end
  go_to("hungyr")
  vim.lsp.buf.code_action()
  await(function() return #vim.diagnostic.get(0) == 0 end)

  go_to("hungry")
  seen.hover = ask("textDocument/hover").contents.value
  vim.lsp.buf.definition()
  await(function() return vim.fn.expand("%:t") == "needs.yaml" end)
  seen.definition = vim.fn.expand("<cword>")

  -- The include is changed but not saved, and the line that is completed does not parse.
  type_keys("Go  thirsty: bool<Esc>")
  send_changes()
  vim.cmd("buffer cat.yaml")
  type_keys("Go      - {doc: 😀, when: thi <Esc>")
  for _, item in ipairs(ask("textDocument/completion").items) do
    if item.label == "thirsty" then
      vim.lsp.util.apply_text_edits({ item.textEdit }, vim.api.nvim_get_current_buf(), "utf-16")
    end
  end
  await(function() return #vim.diagnostic.get(0) > 0 end)
  type_keys("$s, to: nap}<Esc>")
  await(function() return #vim.diagnostic.get(0) == 0 end)

  go_to("hungry")
  vim.lsp.buf.rename("饿")
  await(function() return vim.fn.search("饿", "n") > 0 end)
  send_changes()
  go_to("nap:")
  vim.lsp.buf.rename("sleep")
  await(function() return vim.fn.search("sleep", "n") > 0 end)
  vim.cmd("wall")
end

local is_done, reason = xpcall(session, debug.traceback)
seen.failure = not is_done and reason or nil
vim.fn.writefile({ vim.fn.json_encode(seen) }, "seen.json")
vim.cmd("qall!")
