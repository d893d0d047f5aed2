-- The whole configuration of the Neovim that editors/try starts. ALGLS names the server.
vim.opt.runtimepath:prepend(vim.fs.dirname(vim.fn.fnamemodify(debug.getinfo(1, "S").source:sub(2), ":p")))
vim.lsp.config("algls", { cmd = { vim.env.ALGLS, "lsp" } })

vim.diagnostic.config({ virtual_text = true, severity_sort = true, update_in_insert = true })
vim.api.nvim_set_hl(0, "LspInlayHint", { link = "Comment" })
vim.o.number = true
vim.o.signcolumn = "yes"
vim.o.swapfile = false
vim.o.winborder = "rounded"
vim.o.wrap = false
vim.o.completeopt = "menuone,noselect,popup"
vim.o.laststatus = 3
vim.o.statusline = " K hover   gra fix or convert   ]d next mistake   :AlgPreview   :help algls   :qa! leave"

vim.api.nvim_create_autocmd("VimEnter", {
  callback = function()
    vim.fn.search("^T perm")
    if vim.bo.filetype == "alg" and vim.o.columns >= 120 then
      vim.cmd.AlgPreview()
    end
  end,
})
