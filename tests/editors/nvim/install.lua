local harness = require("harness")
local test = harness.test

local health = [[(function()
  if vim.bo.filetype ~= "checkhealth" then return "" end
  return table.concat(vim.fn.getline(1, "$"), "\n")
end)()]]

-- A clone as a plugin manager leaves it after `cargo build --release`.
local function clone(into)
  vim.fn.mkdir(into .. "/editors", "p")
  vim.fn.mkdir(into .. "/target/release", "p")
  assert(vim.system({ "cp", "-R", harness.root .. "/plugin", into }):wait().code == 0)
  assert(vim.system({ "cp", "-R", harness.root .. "/editors/nvim", into .. "/editors" }):wait().code == 0)
  assert(vim.uv.fs_symlink(harness.server, into .. "/target/release/algls"))
end

local function expect_installed(editor)
  editor:edit({ "R U" })
  editor:expect("{ vim.bo.commentstring, vim.fn.exists(':AlgConvert') }", { "// %s", 2 })
  editor:type(":help algls<CR>")
  editor:expect("vim.fn.expand('%:t')", "algls.txt")
  editor:type(":checkhealth algls<CR>")
  editor:expect(health .. ":match('The server is running')", "The server is running")
  editor:expect(health .. ":match('OK (algls) %d')", "algls")
end

test("a clone in a package folder needs no configuration", function()
  expect_installed(harness.start("", function(home)
    clone(home .. "/data/nvim/site/pack/plugins/start/algls")
  end))
end)

test("an optional package loads with :packadd", function()
  expect_installed(harness.start("vim.cmd.packadd('algls')", function(home)
    clone(home .. "/data/nvim/site/pack/plugins/opt/algls")
  end))
end)

if vim.env.LAZY_NVIM then
  test("lazy.nvim loads a clone", function()
    local init = [[
      vim.opt.runtimepath:prepend(vim.env.LAZY_NVIM)
      require("lazy").setup({ { dir = vim.fn.getcwd() .. "/algls", lazy = false } })
    ]]
    expect_installed(harness.start(init, function(home)
      clone(home .. "/algls")
    end))
  end)
else
  io.write("skipped lazy.nvim loads a clone (LAZY_NVIM names no checkout of it)\n")
end

test("a missing server is reported with the remedy", function()
  local editor = harness.start(harness.use_plugin .. "vim.lsp.config('algls', { cmd = { 'no-such-algls' } })")
  editor:type(":edit test.alg<CR>")
  editor:expect("table.concat(Notices):match('cannot find `no%-such%-algls`. Run `(cargo build)')", "cargo build")
  editor:type(":checkhealth algls<CR>")
  editor:expect(health .. ":match('ERROR (Cannot find)')", "Cannot find")
end)

test("editors/try opens the tour in a terminal, and leaves the home folder alone", function()
  local home, screen, status = vim.fn.tempname(), "", nil
  vim.fn.mkdir(home)
  local path = vim.fs.dirname(vim.v.progpath) .. ":" .. vim.env.PATH
  local job = vim.fn.jobstart({ harness.root .. "/editors/try" }, {
    pty = true,
    width = 150,
    height = 50,
    clear_env = true,
    env = { HOME = home, PATH = path, ALGLS = harness.server, TERM = "xterm-256color" },
    on_stdout = function(_, data)
      screen = screen .. table.concat(data)
    end,
    on_exit = function(_, code)
      status = code
    end,
  })
  local shown = vim.wait(60000, function()
    return screen:find("AlgPreview") ~= nil and screen:find("closed") ~= nil
  end)
  vim.fn.chansend(job, ":qa!\r")
  vim.fn.jobwait({ job }, 60000)
  assert(shown, "no diagnostic on the screen:\n" .. screen)
  assert(status == 0, "exit status " .. tostring(status))
  assert(#vim.fn.readdir(home) == 0, vim.inspect(vim.fn.readdir(home)))
end)

test("the help tags are up to date", function()
  local doc, copy = harness.root .. "/editors/nvim/doc", vim.fn.tempname()
  vim.fn.mkdir(copy)
  vim.fn.filecopy(doc .. "/algls.txt", copy .. "/algls.txt")
  vim.cmd.helptags(copy)
  assert(vim.deep_equal(vim.fn.readfile(copy .. "/tags"), vim.fn.readfile(doc .. "/tags")), "run :helptags " .. doc)
end)
