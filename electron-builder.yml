appId: org.halfpoint.app
productName: Halfpoint
directories:
  output: dist
  buildResources: resources
# Every library is bundled into out/, so no node_modules go along.
files:
  - out/**
  - '!out/node/cli.cjs'
extraResources:
  - { from: resources/words/NOTICE.txt, to: word-table-notice.txt }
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
win:
  target: nsis
