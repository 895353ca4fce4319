# Copied into the build tree as well, for programs that run from there.
foreach name : ['Archive.mbox', 'Inbox.mbox']
  configure_file(input: name, output: name, copy: true, install_dir: pkgdatadir / 'sample')
endforeach
