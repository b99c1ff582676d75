package mailfolders

import (
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"
)

// A Role says what a special folder is for. A custom folder's is empty.
type Role string

// The roles. An account has at most one folder for each.
const (
	Inbox   Role = "inbox"
	Sent    Role = "sent"
	Drafts  Role = "drafts"
	Trash   Role = "trash"
	Junk    Role = "junk"
	Archive Role = "archive"
)

// roles are in the order in which special folders are listed.
var roles = []Role{Inbox, Sent, Drafts, Trash, Junk, Archive}

// wellKnownNames are the names that mail programs give special folders. When
// an account has several for one role, the earliest here wins, so the choice
// does not depend on the order in which a server lists them.
var wellKnownNames = [...]struct {
	role  Role
	names []string
}{
	{Inbox, []string{
		"Inbox", "Posteingang", "Boîte de réception", "Bandeja de entrada", "Posta in arrivo",
		"Postvak IN", "Caixa de entrada", "Входящие", "受信トレイ", "收件箱",
	}},
	{Sent, []string{
		"Sent Items", "Sent", "Sent Mail", "Sent Messages", "sent-mail",
		"Gesendete Elemente", "Gesendet", "Gesendete Objekte",
		"Éléments envoyés", "Envoyés", "Messages envoyés", "Elementos enviados", "Enviados",
		"Posta inviata", "Inviati", "Verzonden items", "Verzonden", "Itens enviados",
		"Отправленные", "送信済みアイテム", "送信済み", "已发送", "寄件備份",
	}},
	{Drafts, []string{
		"Drafts", "Entwürfe", "Brouillons", "Borradores", "Bozze", "Concepten", "Rascunhos",
		"Черновики", "下書き", "草稿", "草稿箱", "Draft",
	}},
	{Trash, []string{
		"Deleted Items", "Trash", "Deleted Messages",
		"Gelöschte Elemente", "Papierkorb", "Gelöschte Objekte",
		"Éléments supprimés", "Corbeille", "Elementos eliminados", "Papelera",
		"Posta eliminata", "Cestino", "Verwijderde items", "Prullenbak", "Itens excluídos", "Lixeira",
		"Удаленные", "Удалённые", "Корзина", "削除済みアイテム", "ゴミ箱", "已删除邮件", "已删除", "垃圾桶",
		"Bin", "Lixo",
	}},
	{Junk, []string{
		"Junk Email", "Junk E-mail", "Junk", "Junk-E-Mail", "Spamverdacht",
		"Courrier indésirable", "Indésirables", "Pourriel", "Correo no deseado", "Posta indesiderata",
		"Ongewenste e-mail", "Lixo eletrônico", "Нежелательная почта", "Спам", "迷惑メール", "垃圾邮件", "垃圾郵件",
		"Spam", "Bulk Mail",
	}},
	{Archive, []string{
		"Archive", "Archives", "Archiv", "Archivo", "Archivio", "Archief", "Arquivo",
		"Архив", "アーカイブ", "归档", "封存",
	}},
}

type guess struct {
	role Role
	rank int // lower is likelier
}

var guesses = sync.OnceValue(func() map[string]guess {
	m := make(map[string]guess)
	for _, known := range wellKnownNames {
		for rank, name := range known.names {
			m[fold(name)] = guess{known.role, rank}
		}
	}
	return m
})

// RoleByName returns the role that a top-level folder with this name gets when
// its server marks none, or "" for a name that is not well known.
func RoleByName(name string) Role { return guesses()[fold(name)].role }

// fold hides case and Unicode normalisation. It decomposes, so that as a sort
// key it also puts Ä beside A.
func fold(s string) string { return strings.ToLower(norm.NFD.String(s)) }

// assignRoles gives each role to at most one folder: the one that the server
// marks, else a top-level one with a well-known name.
func (t *tree) assignRoles() {
	holders := make(map[Role]*node, len(roles))
	var allMail *node
	for _, n := range t.nodes {
		if role := n.folder.Role; slices.Contains(roles, role) && outranks(n, holders[role]) {
			holders[role] = n
		}
		if n.folder.AllMail && outranks(n, allMail) {
			allMail = n
		}
	}
	for role, n := range holders {
		n.role = role
	}

	for _, n := range t.root.children {
		g, known := guesses()[fold(n.name)]
		if !known || n.shared || n.folder.Role != "" {
			continue
		}
		if held := holders[g.role]; held == nil || held.role == "" && likelier(n, held) {
			holders[g.role] = n
		}
	}
	for role, n := range holders {
		n.role = role
	}

	if holders[Archive] == nil && allMail != nil && allMail.role == "" {
		allMail.role = Archive
	}
	if inbox := holders[Inbox]; inbox != nil && inbox.name == "INBOX" {
		inbox.name = "Inbox"
	}
}

// outranks settles a role that the server gives twice. The shallower folder is
// the person's own; the deeper is often in a mailbox shared with them.
func outranks(n, held *node) bool { return held == nil || n.depth < held.depth }

// likelier settles two well-known names for one role.
func likelier(n, held *node) bool {
	if n.folder.Container != held.folder.Container {
		return held.folder.Container
	}
	if a, b := guesses()[fold(n.name)].rank, guesses()[fold(held.name)].rank; a != b {
		return a < b
	}
	return n.name < held.name
}
