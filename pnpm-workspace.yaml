packages: [packages/*, apps/*]
engineStrict: true # catches a transitive dependency that drops Node 20
updateNotifier: false
strictDepBuilds: true
savePrefix: ""
allowBuilds: { esbuild: false }
overrides: { light-my-request: 6.6.0 } # later versions need Node 22
