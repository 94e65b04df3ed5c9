-- What vim.lsp.enable('deskcheck') reads. See docs/neovim.md.
local program = require('deskcheck.program')
local workspace = require('deskcheck.workspace')

-- A notebook is `json`, unless a plugin gives it a type of its own.
local documents = {
  'tex', 'plaintex', 'bib', 'rnoweb', 'typst', 'rst',
  'markdown', 'markdown.mdx', 'mdx', 'quarto', 'rmd', 'ipynb', 'jupyter',
}

---@type vim.lsp.Config
return {
  cmd = program.start,
  filetypes = vim.list_extend(documents, workspace.config_filetypes),
  root_markers = { 'deskcheck.toml', '.git' },
  root_dir = function(bufnr, start)
    if workspace.is_checked(bufnr) and program.found_or_said() then
      start(vim.fs.root(bufnr, vim.lsp.config.deskcheck.root_markers))
    end
  end,
  reuse_client = workspace.share_server,
  capabilities = {
    experimental = { deskcheckStatus = true, deskcheckAsksForReplacement = true },
    -- Every server can speak this one, and Neovim warns when a buffer's servers differ.
    general = { positionEncodings = { 'utf-16' } },
  },
  commands = {
    ['deskcheck.askForReplacement'] = function(command, context)
      require('deskcheck.house_rule').ask_for_replacement(command, context)
    end,
  },
  handlers = {
    ['deskcheck/status'] = function(_, status)
      vim.b[vim.uri_to_bufnr(status.uri)].deskcheck_status = status
      vim.cmd.redrawstatus({ bang = true })
    end,
    ['window/showDocument'] = function(err, params, context)
      workspace.mark_as_rule_page(vim.uri_to_bufnr(params.uri))
      return vim.lsp.handlers['window/showDocument'](err, params, context)
    end,
  },
}
