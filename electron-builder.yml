appId: org.halfpoint.app
productName: Halfpoint
directories:
  output: dist
  buildResources: resources
# Every library is bundled into out/, so no node_modules go along.
files:
  - out/**
  - '!out/node/cli.cjs'
  - '!out/*/licences.md'
  # Every browser takes the woff2 beside each.
  - '!out/**/*.woff'
# Outside the archive, where people can read them.
extraResources:
  - { from: LICENSE, to: licences/LICENSE }
  - { from: resources/NOTICE.txt, to: licences/NOTICE.txt }
  - { from: resources/words/NOTICE.txt, to: licences/word-table.txt }
  - { from: out/node/licences.md, to: licences/core.md }
  - { from: out/renderer/licences.md, to: licences/window.md }
# The app never looks for updates.
publish: null
npmRebuild: false
electronLanguages: [en-US, en]
artifactName: ${productName}-${version}-${os}-${arch}.${ext}
icon: resources/icon.png
fileAssociations:
  - ext: hppacket
    name: Halfpoint packet
    description: Essays to read in Halfpoint
    mimeType: application/x-halfpoint-packet
    role: Viewer
linux:
  target: [tar.gz, AppImage]
  category: Education
  executableName: halfpoint
mac:
  target:
    - target: dmg
      arch: [arm64, x64]
  category: public.app-category.education
  # Apple silicon runs nothing without a signature. With a certificate, remove these two lines.
  identity: '-'
  hardenedRuntime: false
win:
  target: nsis
