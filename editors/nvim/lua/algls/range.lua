-- Finds the range of text that a user command applies to.
local M = {}

-- A command gets only line numbers, so only the typed command line distinguishes `'<,'>` from `3,4`.
local typed_selection = false

function M.watch_command_line()
  vim.api.nvim_create_autocmd("CmdlineLeave", {
    group = vim.api.nvim_create_augroup("algls.range", {}),
    pattern = ":",
    callback = function()
      typed_selection = vim.startswith(vim.fn.getcmdline(), "'<,'>")
      vim.schedule(function()
        typed_selection = false
      end)
    end,
  })
end

---@param line integer counted from 1
---@param byte integer counted from 0; the line's end if past it
---@param encoding 'utf-8'|'utf-16'|'utf-32'
---@return lsp.Position
local function position(line, byte, encoding)
  local text = vim.fn.getline(line)
  return { line = line - 1, character = vim.str_utfindex(text, encoding, math.min(byte, #text), false) }
end

---@param first integer
---@param last integer
---@param encoding 'utf-8'|'utf-16'|'utf-32'
---@return lsp.Range
local function lines(first, last, encoding)
  return { start = position(first, 0, encoding), ["end"] = position(last, vim.v.maxcol, encoding) }
end

---@param encoding 'utf-8'|'utf-16'|'utf-32'
---@return lsp.Range
local function last_selection(encoding)
  local from, to = vim.fn.getpos("'<"), vim.fn.getpos("'>")
  if vim.fn.visualmode() ~= "v" then
    return lines(from[2], to[2], encoding)
  end
  local end_byte = to[3] - 1
  if vim.o.selection ~= "exclusive" then
    end_byte = end_byte + #vim.fn.strcharpart(vim.fn.getline(to[2]):sub(to[3]), 0, 1, true)
  end
  return { start = position(from[2], from[3] - 1, encoding), ["end"] = position(to[2], end_byte, encoding) }
end

---The selection, the lines of the command's range, or an empty range at the cursor.
---@param command vim.api.keyset.create_user_command.command_args
---@param encoding 'utf-8'|'utf-16'|'utf-32'
---@return lsp.Range range
---@return boolean whole_file
function M.of_command(command, encoding)
  -- A <Cmd> mapping runs without leaving Visual mode.
  if vim.fn.mode():match("^[vV\22]") then
    vim.cmd("normal! \27")
    return last_selection(encoding), false
  end
  if command.range == 0 then
    local cursor = vim.lsp.util.make_position_params(0, encoding).position
    return { start = cursor, ["end"] = cursor }, false
  end
  if typed_selection then
    return last_selection(encoding), false
  end
  local whole_file = command.range == 2 and command.line1 == 1 and command.line2 == vim.fn.line("$")
  return lines(command.line1, command.line2, encoding), whole_file
end

return M
