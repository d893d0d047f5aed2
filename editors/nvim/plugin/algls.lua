if vim.g.loaded_algls then
  return
end
vim.g.loaded_algls = true

if vim.fn.has("nvim-0.11") == 0 then
  vim.notify("algls needs Neovim 0.11 or later", vim.log.levels.WARN)
  return
end

vim.filetype.add({ extension = { alg = "alg" } })
vim.lsp.enable("algls")

local group = vim.api.nvim_create_augroup("algls", {})

-- An autocommand, because a user's own `on_attach` would replace ours.
vim.api.nvim_create_autocmd("LspAttach", {
  group = group,
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == "algls" and vim.g.algls_hints ~= false and vim.g.algls_hints ~= 0 then
      vim.lsp.inlay_hint.enable(true, { bufnr = event.buf })
    end
  end,
})

-- Hover and completion floats are scratch Markdown buffers that get their text before their file type.
vim.api.nvim_create_autocmd("FileType", {
  group = group,
  pattern = "markdown",
  callback = function(event)
    if vim.bo[event.buf].buftype == "nofile" then
      require("algls.stickers").paint_fences(event.buf)
      vim.schedule(function()
        require("algls.hover").fit(event.buf)
      end)
    end
  end,
})
