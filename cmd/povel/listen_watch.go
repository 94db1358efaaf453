package main

import (
	"github.com/spf13/cobra"

	"povel"
	"povel/internal/watch"
)

func init() { listenParts = append(listenParts, newWatchPart) }

func newWatchPart(cmd *cobra.Command) listenPart {
	dir := cmd.Flags().String("watch", "", "a `folder` whose dictionaries (.yaml) and lists (.txt) take effect as they are dropped in")
	var folder *watch.Folder
	return listenPart{
		configure: func(l *listening) (err error) {
			if *dir == "" {
				return nil
			}
			if l.config.Engine.Network, err = l.config.Engine.LoadNetwork(); err != nil {
				return err
			}
			check := func(files watch.Files) error {
				options := l.config.Engine
				options.Files = files
				engine, err := povel.New(options)
				if err == nil {
					l.config.Compiled = engine
				}
				return err
			}
			if folder, err = watch.Open(*dir, check, func(err error) { report(cmd, err) }); err == nil {
				l.config.Engine.Files = folder.Files()
			}
			return err
		},
		attach: func(l *listening) error {
			if folder == nil {
				return nil
			}
			use := func(files watch.Files) error {
				err := l.unit.Reload(files)
				if err == nil {
					cmd.PrintErrln("Reloaded", *dir)
				}
				return err
			}
			go folder.Watch(l.ctx, use, l.unit.Report)
			return nil
		},
	}
}
