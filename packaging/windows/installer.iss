; Inno Setup 6.3 or later. `python packaging/dev.py build` compiles this, and defines Version, App and Icon.

#define Title "Storyteller Screen"
#define Program "{app}\" + Title + ".exe"
#define FileType "StorytellerScreen.Campaign"

[Setup]
AppId=storyteller-screen
AppName={#Title}
AppVersion={#Version}
DefaultDirName={autopf}\{#Title}
DisableProgramGroupPage=yes
PrivilegesRequired=lowest
PrivilegesRequiredOverridesAllowed=dialog
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
MinVersion=10.0.17763
ChangesAssociations=yes
SetupIconFile={#Icon}
UninstallDisplayIcon={#Program}
SolidCompression=yes
WizardStyle=modern

[InstallDelete]
; An older version's libraries must not be loaded beside the new ones.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "{#App}\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\{#Title}"; Filename: "{#Program}"

[Registry]
Root: HKA; Subkey: "Software\Classes\.storyteller"; ValueType: string; ValueData: "{#FileType}"; Flags: uninsdeletevalue uninsdeletekeyifempty
Root: HKA; Subkey: "Software\Classes\{#FileType}"; ValueType: string; ValueData: "{#Title} campaign"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\{#FileType}\DefaultIcon"; ValueType: string; ValueData: "{#Program},0"
Root: HKA; Subkey: "Software\Classes\{#FileType}\shell\open\command"; ValueType: string; ValueData: """{#Program}"" ""%1"""

[Run]
Filename: "{#Program}"; Description: "Open {#Title}"; Flags: nowait postinstall skipifsilent
