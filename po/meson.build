locales = ['ja', 'zh_CN']

# Without msgfmt, the command speaks English.
translations = []
if find_program('msgfmt', required: false).found()
  translations = import('i18n').gettext('tntsolve', languages: locales)[0]
endif

locales_from_program = get_option('localedir')
foreach folder : get_option('bindir').split('/')
  locales_from_program = '..' / locales_from_program
endforeach
