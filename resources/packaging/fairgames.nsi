; The Windows installer, for one user and with no administrator. installer.py defines what is in capitals.
Target ${TARGET}
Name "Fair Games"
OutFile "${OUT}"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
BrandingText "Fair Games ${VERSION}"
VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "Fair Games"
VIAddVersionKey FileDescription "Fair Games installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "The Fair Games project"

!define LISTED "Software\Microsoft\Windows\CurrentVersion\Uninstall\fairgames"
!define ENDING "Software\Classes\.fairgames"
!define KIND "Software\Classes\FairGames.File"
InstallDir "$LOCALAPPDATA\Programs\Fair Games"
InstallDirRegKey HKCU "${LISTED}" InstallLocation

!include MUI2.nsh
!define MUI_ICON "${BUNDLE}/file.ico"
!define MUI_UNICON "${BUNDLE}/file.ico"
!define MUI_WELCOMEPAGE_TEXT "This installs Fair Games for you alone, and adds it to the Start menu.$\r$\n$\r$\nYour saved games, fairs and test results stay as they are."
!define MUI_FINISHPAGE_RUN "$INSTDIR\fairgames.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Fair Games will be removed. Your saved games, fairs and test results are kept."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Windows will not let a running program be written. Half-replaced, it would never start again.
!macro RemoveProgram
  ${While} ${FileExists} "$INSTDIR\fairgames.exe"
    ClearErrors
    FileOpen $0 "$INSTDIR\fairgames.exe" a
    ${If} ${Errors}
      MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Fair Games is open. Close it, and choose Retry." /SD IDCANCEL IDRETRY +3
      SetErrorLevel 2
      Quit
    ${Else}
      FileClose $0
      RMDir /r "$INSTDIR\_internal"
      Delete "$INSTDIR\fairgames.exe"
      ${Break}
    ${EndIf}
  ${EndWhile}
!macroend

!macro TellExplorer
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  ; NSIS for Windows splits a pattern from its folder only at a backslash.
  File /r "${BUNDLE}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Fair Games.lnk" "$INSTDIR\fairgames.exe"

  WriteRegStr HKCU "${ENDING}" "" "FairGames.File"
  WriteRegStr HKCU "${KIND}" "" "Fair Games file"
  WriteRegStr HKCU "${KIND}\DefaultIcon" "" "$INSTDIR\file.ico"
  WriteRegStr HKCU "${KIND}\shell\open\command" "" '"$INSTDIR\fairgames.exe" "%1"'
  !insertmacro TellExplorer

  WriteRegStr HKCU "${LISTED}" DisplayName "Fair Games"
  WriteRegStr HKCU "${LISTED}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTED}" DisplayIcon "$INSTDIR\fairgames.exe"
  WriteRegStr HKCU "${LISTED}" Publisher "The Fair Games project"
  WriteRegStr HKCU "${LISTED}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${LISTED}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${LISTED}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${LISTED}" EstimatedSize ${KILOBYTES}
  WriteRegDWORD HKCU "${LISTED}" NoModify 1
  WriteRegDWORD HKCU "${LISTED}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\file.ico"
  Delete "$INSTDIR\NOTICES.txt"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Fair Games.lnk"
  DeleteRegKey HKCU "${ENDING}"
  DeleteRegKey HKCU "${KIND}"
  DeleteRegKey HKCU "${LISTED}"
  !insertmacro TellExplorer
SectionEnd
