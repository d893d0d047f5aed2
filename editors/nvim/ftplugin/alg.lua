if vim.b.did_ftplugin or vim.fn.has("nvim-0.11") == 0 then
  return
end
vim.b.did_ftplugin = true

vim.bo.commentstring = "// %s"
vim.bo.comments = "s1:/*,mb:*,ex:*/,://"

vim.api.nvim_buf_create_user_command(0, "AlgConvert", function(command)
  require("algls.convert").run(command)
end, {
  desc = "Convert the entry, range or file to another notation",
  nargs = "?",
  range = true,
  complete = function(lead)
    return require("algls.convert").complete(lead)
  end,
})

vim.api.nvim_buf_create_user_command(0, "AlgPreview", function()
  require("algls.preview").toggle()
end, { desc = "Open or close the window that shows the entry at the cursor" })

vim.b.undo_ftplugin =
  "setlocal commentstring< comments< | delcommand -buffer AlgConvert | delcommand -buffer AlgPreview"

require("algls.range").watch_command_line()
require("algls.server").warn_if_missing()
