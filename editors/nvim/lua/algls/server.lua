-- Finding the server and talking to it.
local M = {}

local checkout = vim.fn.fnamemodify(debug.getinfo(1, "S").source:sub(2), ":p:h:h:h:h:h")

M.install_advice = ("Run `cargo build --release` in %s, or put algls on PATH."):format(checkout)

---The server built in this checkout, which matches the plugin, or else the one on PATH.
---@return string
function M.default_program()
  local built = vim.fn.exepath(checkout .. "/target/release/algls")
  return built ~= "" and built or "algls"
end

---The program that the user's configuration names; nil if it starts the server with a function.
---@return string?
function M.program()
  local cmd = vim.lsp.config.algls.cmd
  return type(cmd) == "table" and cmd[1] or nil
end

function M.warn_if_missing()
  local program = M.program()
  if program and vim.fn.executable(program) == 0 then
    vim.notify_once(("algls: cannot find `%s`. %s"):format(program, M.install_advice), vim.log.levels.WARN)
  end
end

---The client attached to a buffer, or any if none is given.
---@param buffer? integer
---@return vim.lsp.Client?
function M.client(buffer)
  return vim.lsp.get_clients({ name = "algls", bufnr = buffer })[1]
end

---Sends a request, which may be a custom `algls/` one. `on_result` gets nil if it fails.
---@param client vim.lsp.Client
---@param method string
---@param params table
---@param buffer? integer
---@param on_result fun(result: any, failure: lsp.ResponseError?)
function M.request(client, method, params, buffer, on_result)
  client:request(method --[[@as any]], params, function(failure, result)
    on_result(result, failure)
  end, buffer)
end

return M
