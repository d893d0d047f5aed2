---@type vim.lsp.Config
return {
  cmd = { require("algls.server").default_program(), "lsp" },
  filetypes = { "alg" },
  root_markers = { ".git" },
  -- The plugin paints these letters in true colour.
  init_options = { preview = "letters" },
}
