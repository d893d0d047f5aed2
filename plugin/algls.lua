-- Plugin managers load a repository's root, and the Neovim plugin is in editors/nvim.
local root = vim.fs.dirname(vim.fs.dirname(vim.fn.fnamemodify(debug.getinfo(1, "S").source:sub(2), ":p")))
local plugin = root .. "/editors/nvim"
vim.opt.runtimepath:append(plugin)
dofile(plugin .. "/plugin/algls.lua")
