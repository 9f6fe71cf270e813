<?xml version="1.0" encoding="UTF-8"?>
<!-- A distribution's catalogue also wants metadata_license and a homepage. The project has chosen neither. -->
<component type="desktop-application">
  <id>local.storytellerscreen.StorytellerScreen</id>
  <name>Storyteller Screen</name>
  <summary>Rules, dice and exact odds for running a tabletop game</summary>
  <description>
    <p>
      A game master's screen for five tabletop role-playing games. It looks up rules, tracks the party, the encounter
      and the clock, and walks through each procedure with real or rolled dice, showing the exact odds.
    </p>
    <p>Every change is saved at once and can be undone. It never uses the network.</p>
  </description>
  <launchable type="desktop-id">storyteller-screen.desktop</launchable>
  <icon type="stock">storyteller-screen</icon>
  <categories>
    <category>Game</category>
    <category>RolePlaying</category>
  </categories>
  <provides>
    <binary>storyteller-screen</binary>
    <mediatype>application/x-storyteller-campaign</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
