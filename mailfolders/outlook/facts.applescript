-- Reports raw facts about Outlook's folders, one to a line, then "end".
--
--   request            lines
--   accounts           accounts TEXT...
--   account =ADDRESS   role ROLE ID TEXT, and the children of "top"
--   children ID...     ids PARENT ID..., then names TEXT..., then perhaps
--                      unread NUMBER... and below NUMBER..., in the same order;
--                      or refused PARENT
--   totals ID...       total ID TOTAL
--   counts ID...       count ID TOTAL UNREAD
--   names              names TEXT...
--
-- A TEXT is "t" and its code points joined by commas, or "-" if it is missing.
-- The output is thus plain ASCII that no folder name can disturb. An ID
-- from 2^29 up is a real to AppleScript, and is written like 5.36870912E+8.
--
-- Each request to Outlook is slow, so properties are read for all the children
-- of a parent at once. "below" gives the number of each child's own children,
-- so that a folder with none is never asked about.

on run argv
	set theRequest to item 1 of argv
	set theLines to {}
	if theRequest is "accounts" then
		set theLabels to {}
		repeat with anAccount in allAccounts()
			set end of theLabels to labelOf(contents of anAccount)
		end repeat
		set end of theLines to "accounts " & encodeAll(theLabels)
	else if theRequest is "account" then
		repeat with anAccount in allAccounts()
			if ("=" & labelOf(contents of anAccount)) is (item 2 of argv) then
				set theLines to theLines & roleLines(contents of anAccount)
				set end of theLines to childLines(contents of anAccount, "top")
			end if
		end repeat
	else if theRequest is "names" then
		tell application id "com.microsoft.Outlook" to set theNames to name of every mail folder
		set end of theLines to "names " & encodeAll(theNames)
	else
		repeat with i from 2 to count of argv
			set theID to (item i of argv) as number
			try
				set end of theLines to folderLines(theRequest, theID)
			on error errorText number errorCode
				failIfGone(errorText, errorCode)
				if theRequest is "children" then set end of theLines to joinWith({"refused", theID}, " ")
			end try
		end repeat
	end if
	set end of theLines to "end"
	return joinWith(theLines, linefeed)
end run

on folderLines(theRequest, theID)
	if theRequest is "children" then
		tell application id "com.microsoft.Outlook" to set theFolder to mail folder id theID
		return childLines(theFolder, theID)
	end if
	tell application id "com.microsoft.Outlook" to set theTotal to count messages of mail folder id theID
	if theRequest is "totals" then return joinWith({"total", theID, theTotal}, " ")
	tell application id "com.microsoft.Outlook" to set theUnread to unread count of mail folder id theID
	return joinWith({"count", theID, theTotal, theUnread}, " ")
end folderLines

on allAccounts()
	tell application id "com.microsoft.Outlook"
		set exchangeAccounts to get every exchange account
		set theAccounts to exchangeAccounts & (get every imap account) & (get every pop account)
	end tell
	-- An account may come twice, which does no harm.
	repeat with anAccount in exchangeAccounts
		repeat with i from 1 to 2
			try
				tell application id "com.microsoft.Outlook"
					if i is 1 then set theOthers to get delegated accounts of (contents of anAccount)
					if i is 2 then set theOthers to get other users folder accounts of (contents of anAccount)
				end tell
				set theAccounts to theAccounts & theOthers
			on error errorText number errorCode
				failIfGone(errorText, errorCode)
			end try
		end repeat
	end repeat
	return theAccounts
end allAccounts

on labelOf(theAccount)
	tell application id "com.microsoft.Outlook"
		set theLabel to email address of theAccount
		if theLabel is missing value or theLabel is "" then set theLabel to name of theAccount
	end tell
	return theLabel
end labelOf

on roleLines(theAccount)
	set theLines to {}
	repeat with i from 1 to 5
		-- An account need not have every role.
		try
			tell application id "com.microsoft.Outlook"
				if i is 1 then set theFolder to inbox of theAccount
				if i is 2 then set theFolder to sent items of theAccount
				if i is 3 then set theFolder to drafts of theAccount
				if i is 4 then set theFolder to deleted items of theAccount
				if i is 5 then set theFolder to junk mail of theAccount
				set theID to id of theFolder
				set theName to name of theFolder
			end tell
			set theRole to item i of {"inbox", "sent", "drafts", "trash", "junk"}
			set end of theLines to joinWith({"role", theRole, theID, encodeAll({theName})}, " ")
		on error errorText number errorCode
			failIfGone(errorText, errorCode)
		end try
	end repeat
	return theLines
end roleLines

-- One refused role, folder or count is passed over. An Outlook that has quit, hangs or
-- may no longer be asked would refuse them all.
on failIfGone(errorText, errorCode)
	if {-600, -609, -1712, -1743} contains {errorCode} then error errorText number errorCode
end failIfGone

on childLines(theParent, parentID)
	set theNames to {}
	tell application id "com.microsoft.Outlook"
		set theIDs to id of every mail folder of theParent
		if theIDs is not {} then set theNames to name of every mail folder of theParent
	end tell
	set theLines to {joinWith({"ids", parentID} & theIDs, " "), "names " & encodeAll(theNames)}
	if theIDs is {} then return joinWith(theLines, linefeed)
	-- Without either of these lines, each child is asked by itself.
	try
		tell application id "com.microsoft.Outlook" to set theUnread to unread count of every mail folder of theParent
		set end of theLines to joinWith({"unread"} & theUnread, " ")
	on error errorText number errorCode
		failIfGone(errorText, errorCode)
	end try
	try
		tell application id "com.microsoft.Outlook" to set theLists to id of every mail folder of every mail folder of theParent
		set end of theLines to "below " & lengthsOf(theLists)
	on error errorText number errorCode
		failIfGone(errorText, errorCode)
	end try
	return joinWith(theLines, linefeed)
end childLines

-- Anything but a list of lists gives "-", which is no number.
on lengthsOf(theLists)
	set theLengths to {}
	repeat with aList in theLists
		if class of (contents of aList) is list then
			set end of theLengths to count of (contents of aList)
		else
			set end of theLengths to "-"
		end if
	end repeat
	return joinWith(theLengths, " ")
end lengthsOf

on encodeAll(theTexts)
	set theCodes to {}
	repeat with aText in theTexts
		set theText to contents of aText
		if theText is missing value then
			set end of theCodes to "-"
		else
			set end of theCodes to "t" & joinWith((id of theText) as list, ",")
		end if
	end repeat
	return joinWith(theCodes, " ")
end encodeAll

on joinWith(theItems, theSeparator)
	set AppleScript's text item delimiters to theSeparator
	return theItems as text
end joinWith
