-- :checkhealth algls
local M = {}

local function check_program()
  local server = require("algls.server")
  local program = server.program()
  if not program then
    return vim.health.info("Your configuration starts the server with a function")
  end
  if vim.fn.executable(program) == 0 then
    return vim.health.error(("Cannot find `%s`"):format(program), server.install_advice)
  end
  local run = vim.system({ program, "--version" }, { text = true }):wait(10000)
  if run.code == 0 then
    vim.health.ok(("%s (%s)"):format(vim.trim(run.stdout or ""), vim.fn.exepath(program)))
  else
    vim.health.error(("`%s --version` failed: %s"):format(program, run.stderr), server.install_advice)
  end
end

function M.check()
  vim.health.start("algls")
  if vim.fn.has("nvim-0.11") == 0 then
    return vim.health.error("Neovim 0.11 or later is needed")
  end
  check_program()

  local filetype = vim.filetype.match({ filename = "example.alg" })
  if filetype == "alg" then
    vim.health.ok(".alg files get the file type `alg`")
  else
    vim.health.error(
      (".alg files get the file type `%s`"):format(filetype or ""),
      "Load the plugin at start-up, and check that no other plugin claims the extension."
    )
  end

  if require("algls.server").client() then
    vim.health.ok("The server is running")
  else
    vim.health.info("The server is not running; it starts when you open an .alg file")
  end

  if vim.o.termguicolors then
    vim.health.ok("Stickers are drawn in true colour")
  else
    vim.health.info("'termguicolors' is off, so stickers get the nearest of 256 colours")
  end
end

return M
