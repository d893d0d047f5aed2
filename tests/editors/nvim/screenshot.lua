-- usage, under X: nvim -l screenshot.lua FILE.alg OUT.png [KEYS]
-- Opens a terminal with the tour's Neovim in it, types KEYS, and photographs it once a hover is up.
local root = vim.fn.fnamemodify(debug.getinfo(1, "S").source:sub(2), ":p:h:h:h:h")
local source, output, keys = arg[1], arg[2], arg[3] or "G0K"

local home = vim.fn.tempname()
vim.fn.mkdir(home)
vim.fn.filecopy(source, home .. "/algs.alg")
local socket = home .. "/socket"
local nvim = { vim.v.progpath, "--clean", "-u", root .. "/editors/nvim/tour.lua", "--listen", socket, "algs.alg" }
local terminal = vim.system({
  "sakura",
  "--columns=132",
  "--rows=33",
  "--font=DejaVu Sans Mono 14",
  "--title=algls",
  "-x",
  table.concat(nvim, " "),
}, { cwd = home, env = { XDG_CONFIG_HOME = home, XDG_STATE_HOME = home } })

local function wait_for(condition)
  assert(vim.wait(60000, condition, 50), "Neovim did not get there in time")
end

local taken, failure = pcall(function()
  wait_for(function()
    return vim.uv.fs_stat(socket) ~= nil
  end)
  local channel = vim.fn.sockconnect("pipe", socket, { rpc = true })
  local function wait_until(expression)
    wait_for(function()
      return vim.rpcrequest(channel, "nvim_exec_lua", "return " .. expression, {})
    end)
  end
  wait_until("#vim.lsp.inlay_hint.get({ bufnr = 0 }) > 0")
  vim.rpcrequest(channel, "nvim_input", ":set termguicolors cmdheight=0<CR>" .. keys)
  wait_until("vim.b.lsp_floating_preview ~= nil")
  -- The terminal sends no event when it has finished drawing.
  vim.wait(2000)
  assert(vim.system({ "import", "-window", "algls", output }):wait().code == 0, "import failed")
end)
terminal:kill("sigterm")
assert(taken, failure)
