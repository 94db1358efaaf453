package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"povel/detect/agreement"
	"povel/detect/gesture"
	"povel/dialog"
	"povel/internal/profile"
)

func init() { subcommands = append(subcommands, newProfileCommand) }

func newProfileCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "profile",
		Short: "List, export or erase what Povel has learnt of a driver",
		Long:  "NAME is what --profile was given: a driver's name, or a path if it has a slash.",
	}
	cmd.AddCommand(&cobra.Command{
		Use:   "list [NAME...]",
		Short: "Say what the profiles hold: those named, or all",
		RunE:  listProfiles,
	}, &cobra.Command{
		Use:   "export NAME",
		Short: "Print all that a profile holds, as JSON",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			contents, err := profile.Read(args[0])
			if err != nil {
				return err
			}
			return printJSON(cmd.OutOrStdout(), contents)
		},
	}, newEraseCommand())
	return cmd
}

func listProfiles(cmd *cobra.Command, names []string) (err error) {
	if len(names) == 0 {
		if names, err = profile.Names(); err == nil && len(names) == 0 {
			cmd.PrintErrln("There are no profiles. 'povel listen --profile NAME' starts one.")
		}
	}
	for _, name := range names {
		if failed := printProfile(cmd, name); failed != nil {
			report(cmd, failed)
			err = errReported
		}
	}
	return err
}

func printProfile(cmd *cobra.Command, name string) error {
	c, err := profile.Read(name)
	if err != nil {
		return err
	}
	count := map[dialog.Ending]int{}
	for _, v := range c.Turns {
		count[v.Kind]++
	}
	text := fmt.Sprintf("%s\n  turns: %d accepted, %d corrected, %d undone\n", name, count[dialog.Accepted], count[dialog.Corrected], count[dialog.Undone])
	for _, a := range c.Aliases {
		text += fmt.Sprintf("  word: %s = %s\n", aliasName(a), strings.Join(a.Means, " "))
	}
	learner, err := loadAgreement(c)
	for _, w := range learner.Words() {
		text += fmt.Sprintf("  word: %s = %s (%d times with a gesture)\n", w.Name, cmp.Or(w.Answer, "nothing yet"), w.Pairings)
	}
	for _, blob := range slices.Sorted(maps.Keys(c.Blobs)) {
		text += fmt.Sprintf("  %s: %d bytes\n", blob, len(c.Blobs[blob]))
	}
	_, failed := fmt.Fprint(cmd.OutOrStdout(), text)
	return errors.Join(err, failed)
}

func aliasName(a dialog.Alias) string { return cmp.Or(a.Word, "/"+a.Phones+"/") }

func loadAgreement(c *profile.Contents) (*agreement.Learner, error) {
	learner := agreement.New(agreement.Options{Model: gesture.Stock()})
	if data := c.Blobs[profile.Agreement]; data != nil {
		return learner, learner.Load(data)
	}
	return learner, nil
}

func newEraseCommand() *cobra.Command {
	var word, only string
	cmd := &cobra.Command{
		Use:   "erase NAME",
		Short: "Delete a profile, or a part of it",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case cmd.Flags().Changed("word"):
				return profile.Edit(args[0], func(c *profile.Contents) error { return forgetWord(c, word) })
			case cmd.Flags().Changed("only"):
				return profile.Edit(args[0], func(c *profile.Contents) error { return c.Clear(only) })
			}
			return profile.Erase(args[0])
		},
	}
	cmd.Flags().StringVar(&word, "word", "", "forget only this `word`, as 'povel profile list' prints it")
	cmd.Flags().StringVar(&only, "only", "", "erase only this `part`: turns, aliases, or another that 'povel profile list' prints")
	cmd.MarkFlagsMutuallyExclusive("word", "only")
	return cmd
}

func forgetWord(c *profile.Contents, word string) error {
	before := len(c.Aliases)
	c.Aliases = slices.DeleteFunc(c.Aliases, func(a dialog.Alias) bool { return strings.EqualFold(aliasName(a), word) })
	learner, err := loadAgreement(c)
	switch {
	case err != nil:
	case learner.Forget(word):
		c.Blobs[profile.Agreement], err = learner.Save()
	case len(c.Aliases) == before:
		err = fmt.Errorf("the profile has no word %q", word)
	}
	return err
}
